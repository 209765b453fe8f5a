// Simulated: Wine is not Windows. It makes no links, and its `taskkill` follows no tree.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { seededFaults } from "../support/seeded-faults.ts";
import { bashFolder, onDrive, rolecallOnWindows, startWine, stopWine } from "./wine.ts";

beforeAll(startWine);
afterAll(stopWine);

const role = (name, lines) => `---\r\nname: ${name}\r\ndescription: Looks\r\n${lines}\r\n---\r\nLook.\r\n`;

describe("the static commands", () => {
  const setUp = () =>
    folderWith({
      "home/.pi/agent/agents/scout.md": role("scout", "tools: [read, grep]"),
      "home/.pi/agent/agents/guard.md": role("guard", "allowed-tools: read"),
      "project/.pi/agents/scout.md": role("scout", "tools: Read, ls"),
      "project/old/critic.md": role("critic", "tools: Read, Glob"),
    });
  const filesIn = (folder) =>
    Object.fromEntries(
      readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => join(parentPath, name))
        .map((path) => [path.slice(folder.length), readFileSync(path, "utf8")]),
    );

  test.for([
    [1, "check --host pi-subagents"],
    [1, "check ~/.pi/agent/agents/*.md --host pi-herdr-agents@1.3.0"],
    [0, "check --host pi-subagents --fix"],
    [1, "roles --host pi-subagents"],
    [0, "convert old --from claude-code --to pi-subagents --out new"],
    [1, "migrate ~/.pi/agent --host pi-herdr-agents"],
    [0, "init pack my-roles"],
    [0, "explain tools-limit-ignored"],
    [0, "cases --profile catalog"],
  ])("%s from rolecall %s, with the words and files that it gives on Linux", async ([code, line]) => {
    const outcome = async (run, spelled) => {
      const folder = setUp();
      const home = spelled(join(folder, "home"));
      const env = { HOME: home, USERPROFILE: home };
      const { code, stdout, stderr } = await run(line.split(" "), { cwd: join(folder, "project"), env });
      const said = (stdout + stderr).replaceAll(spelled(folder), "").replaceAll(spelled(repository), "");
      return {
        code,
        said: said.replace(/[\\"']/g, (sign) => (sign === "\\" ? "/" : "")),
        files: filesIn(folder),
      };
    };
    const onWindows = await outcome(rolecallOnWindows, onDrive);
    expect(onWindows).toEqual(await outcome(rolecall, (path) => path));
    expect(onWindows.code, onWindows.said).toBe(code);
  });

  test("roles finds a package by Git Bash's path, and a decision on trust in any letter case", async () => {
    const host = (name, version) => ({ name, version, pi: { extensions: ["./index.js"] } });
    const cwd = folderWith({
      "mine/package.json": host("pi-subagents", "0.88.1"),
      "theirs/package.json": host("pi-herdr-agents", "3.0.0"),
      ".pi/settings.json": { packages: ["../theirs"] },
      "agent/.keep": "",
    });
    writeFileSync(join(cwd, "agent/settings.json"), JSON.stringify({ packages: [`/z${cwd}/mine`] }));
    writeFileSync(join(cwd, "agent/trust.json"), JSON.stringify({ [onDrive(cwd).toUpperCase()]: false }));
    const run = await rolecallOnWindows(["roles", "--agent-dir", "agent", "--format", "json"], { cwd });
    expect(run.json().host.id).toBe("pi-subagents@0.88.1");
  });
});

describe("test host", () => {
  const smallHost = (path) => onDrive(join(repository, "conformance/small-hosts", path));
  const described = ["--description", smallHost("broken/description.yaml")];
  const only = (...ids) => ids.flatMap((id) => ["--filter", id]);
  const testHost = (host, args, options) =>
    rolecallOnWindows(
      ["test", "host", smallHost(host), "--pi", onDrive(piPath()), "--format", "json", ...args],
      options,
    );
  const unseen = (words) => ({ status: "not-observable", message: expect.stringContaining(words) });
  const byId = (run) => Object.fromEntries(run.json().results.map((result) => [result.id, result]));

  test("the plain small host passes catalog and delegation, but for what needs a link", async () => {
    const run = await testHost("shapes/plain", []);
    const musts = run.json().results.filter(({ level }) => level === "MUST");
    expect(musts.filter(({ status }) => !/^(pass|not-applicable)$/.test(status))).toMatchObject([
      { id: "catalog/errors-isolated/dangling-link", ...unseen("The case needs a link") },
    ]);
    expect(musts.filter(({ status }) => status === "pass").length).toBeGreaterThan(100);
    expect(readdirSync(run.temporary)).toEqual([".keep"]);
  });

  const broken = [
    "no-limits",
    "ignores-cwd",
    "hides-tools",
    "always-completed",
    "never-stops",
    "throws-at-load",
  ];
  test.for(broken)("the broken host %s fails for its own cause", async (name) => {
    const fault = seededFaults.find((each) => each.in === `small-host:${name}`);
    const run = await testHost(`broken/${name}.js`, [...described, ...only(fault.caughtBy)]);
    expect(byId(run)[fault.caughtBy]).toMatchObject({
      status: "fail",
      cause: fault.cause ?? "mismatch",
      message: expect.stringContaining(fault.says),
    });
  });

  test("an answer is found in a file that the host names", async () => {
    const run = await testHost("shapes/answer-in-file", only("delegation/answer-arrives/plain"));
    expect(run.json().results).toMatchObject([{ status: "pass" }]);
  });

  test("a child's process can be killed, but is sent no signal", async () => {
    const [killed, helper] = [
      "failure-is-no-success/killed-foreground",
      "answer-not-held-up/helper-shares-its-output",
    ].map((id) => `delegation/${id}`);
    const run = await testHost("shapes/child-process", [...described, ...only(killed, helper)], {
      env: { PATH: onDrive(bashFolder()) },
    });
    expect(byId(run)).toMatchObject({ [killed]: { status: "pass" }, [helper]: unseen("Windows has none") });
  });

  test("without bash, the child's folder could not be seen", async () => {
    const id = "delegation/folder-as-told/the-project";
    const run = await testHost("shapes/plain", [...described, ...only(id)], { hasBash: false });
    expect(byId(run)[id]).toMatchObject(unseen("Install Git for Windows"));
  });

  test.for([
    ["child-process", "the shell sh, which was not found. Run rolecall in Git Bash"],
    ["tmux", "tmux, whose panes rolecall cannot open on Windows. Run it in WSL."],
    ["herdr", "Herdr, whose panes rolecall cannot open on Windows. Run it in WSL."],
  ])("the host %s gets no verdict, and is told what is missing", async ([name, words]) => {
    const run = await testHost(`shapes/${name}`, [...described, ...only("delegation/task-arrives/plain")]);
    expect(run).toMatchObject({ code: 3, stderr: expect.stringContaining(words) });
  });
});
