import { appendFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startPi } from "../../src/testing.ts";
import { startEditor } from "../editors/client.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { piPath, realHosts } from "../support/real-packages.ts";

const role = (name, line) => `---\nname: ${name}\ndescription: Counts\n${line}\n---\nCount.\n`;
// The host reads only the line of its own key, so this list is lost on it alone.
const lossy = role("owl", "may_use:\n  - read");

function setUp(packages, files = {}) {
  const project = folderWith({ "no-home/.pi/agent/settings.json": { packages }, ...files });
  const env = {
    HOME: join(project, "no-home"),
    PI_CODING_AGENT_DIR: "",
    ROLECALL_STATE_DIR: process.env.ROLECALL_STATE_DIR,
  };
  return { project, run: (...args) => rolecall(args, { cwd: project, env }) };
}

test("a home-made host is learnt once, serves every way in with no flag, and is forgotten when it changes", async () => {
  const host = folderWith({
    "package.json": { name: "small", type: "module", pi: { extensions: ["shapes/line-by-line/index.js"] } },
  });
  cpSync(join(repository, "conformance/small-hosts"), host, { recursive: true });
  const { project, run } = setUp([host], {
    ".pi/agents/owl.md": lossy,
    "old/wren.md": role("wren", "tools: Read"),
  });
  const before = readdirSync(project, { recursive: true });
  const editor = await startEditor(project);
  onTestFinished(editor.stop);
  expect(await editor.open(".pi/agents/owl.md", lossy).diagnostics()).toEqual([]);
  expect((await run("check")).stdout).toMatch(/Host: unknown\..*"rolecall learn"/);

  const learnt = await run("learn", "--pi", piPath());
  expect(learnt).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("what becomes of 1 of your 1 role."),
  });
  expect(readdirSync(project, { recursive: true })).toEqual(before);

  const checked = await run("check", "--format", "json");
  expect(checked.json()).toMatchObject({
    hosts: [{ id: "line-by-line@1.0.0", evidence: "learnt" }],
    diagnostics: [{ code: "tools-limit-ignored", severity: "error" }],
  });
  expect((await run("roles", "--format", "json")).json().roles).toMatchObject([
    { name: "owl", tools: expect.arrayContaining(["bash"]) },
  ]);
  expect((await run("convert", "old", "--from", "claude-code", "--out", "new")).code).toBe(0);
  expect(readFileSync(join(project, "new/wren.md"), "utf8")).toContain("may_use: read");
  await editor
    .open(".pi/agents/hawk.md", lossy.replace("owl", "hawk"))
    .diagnostics((codes) => codes.includes("tools-limit-ignored"));

  const { ROLECALL_STATE_DIR } = process.env;
  await using pi = await startPi({ pi: piPath(), packages: [host, repository], env: { ROLECALL_STATE_DIR } });
  const write = async () => (await pi.call("write", { path: ".pi/agents/owl.md", content: lossy })).text;
  expect(await write()).toContain("tools-limit-ignored");

  appendFileSync(join(host, "small-host.js"), "\n// Another version.\n");
  expect((await run("check")).stdout).toContain("Host: unknown");
  await pi.reload();
  expect(await write()).not.toContain("tools-limit-ignored");
  expect(pi.notices.find((notice) => notice.includes("host is unknown"))).toContain('"/rolecall learn"');
});

test("a described host needs no learning, and a set-up without a host says so", async () => {
  const described = await setUp([realHosts()["@tintinweb/pi-subagents"]]).run("learn", "--pi", piPath());
  expect(described).toMatchObject({ code: 0, stdout: expect.stringContaining("nothing to learn") });
  const none = await setUp([]).run("learn", "--pi", piPath());
  expect(none).toMatchObject({ code: 3, stderr: expect.stringContaining("it has no host") });
});
