import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installFolder } from "../../src/base/installed/install-folder.ts";
import { defaultTools } from "../../src/base/installed/pi-settings.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { installed } from "../support/real-packages.ts";

test("roles names the packages in Pi's settings, and passes over entries without a source", async () => {
  const packages = ["npm:one", { source: "npm:two", skills: [] }, { skills: [] }, 42, null];
  const cwd = folderWith({ "agent/settings.json": { packages } });
  const args = ["roles", "--host", "pi-herdr-agents", "--agent-dir", join(cwd, "agent"), "--format", "json"];
  const { diagnostics } = (await rolecall(args, { cwd, env: { HOME: cwd } })).json();
  expect(diagnostics.find(({ code }) => code === "packs-not-read").message).toBe(
    'These settings install "npm:one", "npm:two". Any roles that they ship are not in this list.',
  );
});

test.for([
  "git:user/repo",
  "git:github:user/repo",
  "git:github.com/user/repo@v1",
  "git:git@github.com:user/repo.git@release/1",
  "git:git@example.com:group/repo.git",
  "git:example.com/group/sub/repo@v1",
  "https://example.com:8443/user/repo.git",
  "https://www.github.com/user/repo",
  "https://github.com/user/repo/tree/main",
  "https://github.com/user/repo#v1",
  "https://GitHub.com/User/Repo",
  "https://Example.COM/user/repo",
  "ssh://git@example.com:2222/user/repo@v1",
  "  git: gitlab.com/user/repo ",
])("the source %j is where Pi's own parser puts it", async (source) => {
  const { parseGitUrl } = await import(
    installed("latest", "@earendil-works/pi-coding-agent/dist/utils/git.js")
  );
  const { host, path } = parseGitUrl(source);
  expect(installFolder(source, "/agent", "/home")).toBe(join("/agent/git", host, path));
});

test.for([
  ["file:///opt/my%20host", "/opt/my host"],
  [" ./host ", "/agent/host"],
  ["npm: @scope/host@1 ", "/agent/npm/node_modules/@scope/host"],
])("the source %j is at %s", ([source, folder]) => {
  expect(installFolder(source, "/agent", "/home")).toBe(folder);
});

test.for([
  [undefined, undefined],
  [["read", "powershell", "edit", "write"], undefined],
  [
    ["-bash", "+powershell"],
    ["-write", "+bash"],
  ],
  [["read", "ls", "-ls", "+grep"], []],
  [["ls"], ["grep", "+find"]],
  [undefined, []],
  [[], ["+ls"]],
  [["ls", 7], "grep"],
])("defaultTools of %j and a project's %j are what Pi makes of them", async ([ofUser, ofProject]) => {
  const { SettingsManager } = await import(
    installed("latest", "@earendil-works/pi-coding-agent/dist/core/settings-manager.js")
  );
  const cwd = folderWith({
    "agent/settings.json": { defaultTools: ofUser },
    ".pi/settings.json": { defaultTools: ofProject },
  });
  const agentDir = join(cwd, "agent");
  const inPi = SettingsManager.create(cwd, agentDir).getDefaultTools() ?? ["read", "bash", "edit", "write"];
  expect(defaultTools({ cwd, agentDir, home: cwd }).toSorted()).toEqual(inPi.toSorted());
});

test("check names the tools that the settings give a child without a limit", async () => {
  const cwd = folderWith({
    "agent/settings.json": { defaultTools: ["read", "powershell", "edit"] },
    "agent/agents/a.md": "---\nname: a\ndescription: A\ntools:\n  - ls\n---\nLook.\n",
    "agent/agents/b.md": "---\nname: b\ndescription: B\ndisallowedTools: bash, powershell\n---\nLook.\n",
  });
  const env = { HOME: cwd, PI_CODING_AGENT_DIR: join(cwd, "agent") };
  const { stdout } = await rolecall(["check", "agent/agents", "--host", "pi-herdr-agents@1.3.0"], {
    cwd,
    env,
  });
  expect(stdout).toContain("turns on (read, powershell, edit)");
  expect(stdout).toContain('let "b" keep "powershell".');
});

const hostNamed = (name, version) => ({ name, version, pi: { extensions: ["./index.js"] } });

async function chosenHost(settings, files = {}, trust = undefined) {
  const cwd = folderWith({
    "agent/settings.json": { packages: ["npm:pi-subagents"], ...settings },
    "agent/npm/node_modules/pi-subagents/package.json": hostNamed("pi-subagents", "0.88.1"),
    ".pi/npm/node_modules/pi-herdr-agents/package.json": hostNamed("pi-herdr-agents", "3.0.0"),
    "prefix/lib/node_modules/pi-herdr-agents/package.json": hostNamed("pi-herdr-agents", "3.1.0"),
    ...files,
  });
  if (trust !== undefined) writeFileSync(join(cwd, "agent/trust.json"), JSON.stringify({ [cwd]: trust }));
  const env = { HOME: cwd, npm_config_prefix: join(cwd, "prefix") };
  const run = await rolecall(["roles", "--agent-dir", join(cwd, "agent"), "--format", "json"], { cwd, env });
  return run.code === 2 ? run.stderr : run.json().host.id;
}

test("roles passes over the host of a project that Pi distrusts", async () => {
  const project = { ".pi/settings.json": { packages: ["npm:pi-herdr-agents"] } };
  const never = { defaultProjectTrust: "never" };
  expect(await chosenHost(never, project)).toBe("pi-subagents@0.88.1");
  expect(await chosenHost({}, project, false)).toBe("pi-subagents@0.88.1");
  expect(await chosenHost({ ...never, packages: [] }, project, true)).toBe("pi-herdr-agents@3.0.0");
});

test("roles passes over a host whose extensions are off, and finds one among npm's global packages", async () => {
  const packages = [{ source: "npm:pi-subagents", extensions: [] }, "npm:pi-herdr-agents"];
  expect(await chosenHost({ packages })).toBe("pi-herdr-agents@3.1.0");
});
