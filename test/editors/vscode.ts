// Installs the .vsix in real VS Code (code-server, on loopback) and uses it through Chromium.
// With --screenshot, it also renews the picture in the manual.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import which from "which";
import { packagePath } from "../../src/package-root.ts";
import { openBrowser } from "../../src/tooling/browser.ts";
import { bin, withFolder } from "../bench/measure.ts";
import { condaProgram } from "../support/conda.ts";

const chromium = which.sync("chromium");
const codeServer = condaProgram("code-server", ">=4.100");

const before = `---
name: scout
description: Finds where a feature is implemented
tools:
  - read
  - grep

---
Search the repository, and answer with file names and line numbers.
`;

const editorSettings = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Light Modern",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.wordBasedSuggestions": "off",
  "remote.autoForwardPorts": false,
  "files.autoSave": "off",
};

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let output = "";
    server.stdout.on("data", (chunk) => {
      output += chunk;
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0];
      if (address) resolve(address);
    });
    server.on("exit", () => reject(new Error(`code-server ended:\n${output}`)));
  });
}

async function useEditor(page, role) {
  const goToLine = async (line) => {
    await page.keyboard.press("Control+g");
    await page.locator(".quick-input-widget input").fill(`:${line}`);
    await page.keyboard.press("Enter");
  };
  await page.getByRole("treeitem", { name: ".pi" }).click();
  await page.getByRole("treeitem", { name: "scout.md" }).dblclick();
  await page.locator(".squiggly-error").first().waitFor();
  await page.keyboard.press("Control+Shift+m");
  await page.locator(".markers-panel").getByText("tools-limit-ignored").waitFor();
  await page.locator(".codelens-decoration").getByText("every tool").waitFor();
  console.log("ok  shows a diagnostic, and the effective tools");

  await page.locator(".view-lines").getByText("Search").click();
  await goToLine(7);
  await page.keyboard.type("thi");
  await page.keyboard.press("Control+Space");
  await page.locator(".suggest-widget").getByText("thinking").first().waitFor();
  await page.keyboard.press("Enter");
  await page.keyboard.type("low");
  await page.keyboard.press("Escape");

  await goToLine(4);
  await page.locator(".lightBulbWidget, .codicon-gutter-lightbulb-auto-fix").first().waitFor();
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget").getByText("Write: tools: read, grep").waitFor();
  if (process.argv.includes("--screenshot")) await page.screenshot({ path: packagePath("docs/vscode.png") });
  await page.keyboard.press("Enter");
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
  await page.locator(".codelens-decoration").getByText("read, grep").waitFor();
  await page.locator(".tab.dirty").waitFor();
  await page.keyboard.press("Control+s");
  await page.locator(".tab.dirty").waitFor({ state: "detached" });
  assert.equal(
    readFileSync(role, "utf8"),
    before.replace("tools:\n  - read\n  - grep\n\n", "tools: read, grep\nthinking: low\n"),
  );
  console.log("ok  completes a key\nok  applies a fix");
}

await withFolder(async (home) => {
  const project = join(home, "project");
  const role = join(project, ".pi/agents/scout.md");
  write(role, before);
  write(join(project, "rolecall.config.json"), '{ "hosts": ["pi-herdr-agents@1.3"] }\n');
  write(join(home, "data/User/settings.json"), JSON.stringify(editorSettings));
  const env = {
    HOME: home,
    EXTENSIONS_GALLERY: "{}",
    PATH: dirname(codeServer) + delimiter + process.env.PATH,
  };
  const folders = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  const vsix = join(home, "rolecall.vsix");
  execFileSync(process.execPath, [bin, "vsix", vsix]);
  execFileSync(codeServer, [...folders, "--install-extension", vsix], { env, stdio: ["ignore", 2, 2] });
  console.log(execFileSync(codeServer, ["--version"], { env, encoding: "utf8" }).trim());

  const flags = [
    "--auth",
    "none",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
  ];
  const browser = await openBrowser(chromium);
  const server = spawn(codeServer, [...folders, ...flags, "--bind-addr", "127.0.0.1:0", project], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  try {
    const address = await addressOf(server);
    const page = await browser.newPage({ viewport: { width: 1280, height: 600 } });
    page.setDefaultTimeout(90_000);
    await page.route(
      (url) => url.origin !== address,
      (route) => route.abort(),
    );
    await page.goto(address);
    await useEditor(page, role).catch(async (error) => {
      const path = packagePath("node_modules/.conda/vscode-failure.png");
      await page.screenshot({ path });
      throw new Error(`The editor's last state is in ${path}.`, { cause: error });
    });
  } finally {
    await browser.close();
    // Its own process group: the server has children.
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    await ended;
  }
});
