import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { findPi } from "../../src/rig/find-pi.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { modelPack } from "../support/packages.ts";
import { fromConda } from "../support/programs.ts";
import { piPath } from "../support/real-packages.ts";

const action = parse(readFileSync(join(repository, "action.yml"), "utf8"));

test("actionlint accepts the action, the manual's workflow, our own, and the action's steps", (context) => {
  const actionlint = fromConda(context, "actionlint");
  const shellcheck = fromConda(context, "shellcheck");
  const manual = readFileSync(join(repository, "docs/gating.md"), "utf8").match(
    /```yaml\n(on: [\s\S]*?)```/,
  )[1];
  // actionlint reads only a composite action's metadata, so its steps are also given to it as a workflow.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  const asWorkflow = {
    on: { workflow_call: { inputs } },
    jobs: { steps: { "runs-on": "ubuntu-latest", steps: action.runs.steps } },
  };
  const lint = (workflow) => {
    const cwd = folderWith({
      ".git/HEAD": "",
      "action/action.yml": stringify(action),
      ".github/workflows/w.yml": workflow,
    });
    return spawnSync(actionlint, [], {
      cwd,
      encoding: "utf8",
      env: { PATH: `${dirname(shellcheck)}:${process.env.PATH}` },
    });
  };
  const local = manual.replace(/OWNER\/rolecall@\S+/g, "./action");
  const own = readFileSync(join(repository, ".github/workflows/tests.yml"), "utf8");
  expect([lint(local), lint(own), lint(stringify(asWorkflow))]).toMatchObject([
    { status: 0, stdout: "" },
    { status: 0, stdout: "" },
    { status: 0, stdout: "" },
  ]);
  expect(lint(local.replace("command:", "comand:")).stdout).toContain('"comand" is not defined');
});

/** With the tests' Pi in place of a downloaded one. */
function runnerTemp() {
  const temporary = folderWith();
  for (const [index, version] of ["latest", "1.0.3"].entries()) {
    const pi = join(temporary, `rolecall-pi/${index + 1}/node_modules/.bin/pi`);
    mkdirSync(dirname(pi), { recursive: true });
    symlinkSync(piPath(version), pi);
  }
  return temporary;
}

/** Runs the action's main step as a runner would. */
function runAction(cwd, inputs, temporary = runnerTemp()) {
  const { run, env } = action.runs.steps.find(({ id }) => id === "run");
  const values = Object.entries(env).map(([name, expression]) => {
    const input = expression.match(/inputs\.([\w-]+)/)[1];
    return [name, inputs[input] ?? action.inputs[input].default];
  });
  const runner = {
    GITHUB_ACTION_PATH: repository,
    RUNNER_TEMP: temporary,
    GITHUB_OUTPUT: join(temporary, "out"),
    GITHUB_STEP_SUMMARY: join(temporary, "summary"),
  };
  const result = spawnSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", run], {
    cwd,
    encoding: "utf8",
    env: { PATH: process.env.PATH, ...runner, ...Object.fromEntries(values) },
  });
  return {
    ...result,
    summary: existsSync(runner.GITHUB_STEP_SUMMARY) && readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8"),
  };
}

test("the action annotates a bad role, and passes a good pack with a summary", () => {
  const cwd = folderWith({
    "$(touch x)/roles/bad.md": "---\ntools:\n  - read\n---\nBody\n",
    "rolecall.config.json": { hosts: ["pi-herdr-agents"] },
  });
  expect(runAction(cwd, { path: "$(touch x)/roles" })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("::error file=$(touch x)/roles/bad.md"),
  });
  cpSync(modelPack, join(cwd, "my pack"), { recursive: true });
  const temporary = runnerTemp();
  expect(runAction(cwd, { command: "pack", path: "my pack", strict: "true" }, temporary)).toMatchObject({
    status: 0,
    summary: expect.stringContaining("| role-packs | conformant |"),
  });
  expect([
    runAction(cwd, { command: "host", path: "nowhere" }, temporary).status,
    existsSync(join(cwd, "x")),
  ]).toEqual([2, false]);
  // A later use in the same job leaves the report alone.
  runAction(cwd, { command: "pack", path: "nowhere" }, temporary);
  const [, report] = readFileSync(join(temporary, "out"), "utf8").match(/^report=(.*)\nfolder=.*\n$/);
  expect(JSON.parse(readFileSync(report, "utf8")).subject.kind).toBe("pack");
});

test("on two versions of Pi, the action keeps each report, the traces of failures and a badge", () => {
  const cwd = join(repository, "conformance/small-hosts");
  const host = folderWith({
    "index.js": `export { default } from ${JSON.stringify(join(cwd, "broken/empty-means-all.js"))};`,
    "package.json": { name: "mine", version: "1.0.0", pi: { extensions: ["index.js"] } },
    "rolecall-host.yaml": readFileSync(join(cwd, "broken/description.yaml")),
  });
  const temporary = runnerTemp();
  const inputs = {
    command: "host",
    filter: "launch-empty-list\nhost-loads/\n",
    "pi-version": "1.11.0\n\n1.0.3\n",
  };
  expect(runAction(host, inputs, temporary)).toMatchObject({
    status: 1,
    summary: expect.stringMatching(/Pi 1\.11\.0.*Pi 1\.0\.3/s),
  });
  const [, folder] = readFileSync(join(temporary, "out"), "utf8").match(
    /^folder=(.*)\nartifact=rolecall-\w+$/m,
  );
  const ofEach = ["report.html", "report.json", "traces/catalog.tool-limit-kept.launch-empty-list.json"];
  expect(globSync("**", { cwd: folder }).sort()).toEqual([
    "index.html",
    "mine.svg",
    ...["pi-1", "pi-2"].flatMap((run) => ofEach.map((file) => `${run}/${file}`)),
  ]);
  expect(readFileSync(join(folder, "pi-2/report.html"), "utf8")).toContain("<b>child 1</b>");
  expect(readFileSync(join(folder, "mine.svg"), "utf8")).toContain("Pi 1.0.3, 1.11.0");
});

test("the action installs each Pi apart, and by default the one that the tests use", () => {
  const { run } = action.runs.steps.find(({ name }) => name === "Install Pi");
  const { stdout } = spawnSync("bash", ["-eo", "pipefail", "-c", `npm() { echo "$*"; }\n${run}`], {
    encoding: "utf8",
    env: {
      PATH: process.env.PATH,
      RUNNER_TEMP: "t",
      PI_VERSIONS: `${action.inputs["pi-version"].default}\n\n 1.0.3\n`,
    },
  });
  const install = (count, version) =>
    `install --prefix t/rolecall-pi/${count} --ignore-scripts --save-exact @earendil-works/pi-coding-agent@${version}\n`;
  expect(stdout).toBe(install(1, findPi(piPath()).version) + install(2, "1.0.3"));
});

test.each([
  [{ strict: "yes" }, "must be true or false"],
  [{ upload: "no" }, "must be true or false"],
  [{ filter: "crlf" }, "needs the command host or pack"],
  [{ command: "compat", cases: "mine.yaml" }, "needs the command host or pack"],
  [{ command: "pack", cases: "my cases.yaml" }, "my cases.yaml does not exist"],
  [{ command: "pack", "pi-version": " " }, "names no version"],
  [{ revision: "2026-12" }, "needs the command host or pack"],
  [{ command: "pack", host: "pi-subagents" }, "needs the command check"],
  [{ command: "compat", baseline: "b.json" }, "needs the command check, host or pack"],
  [{ baseline: "b.json" }, "b.json does not exist"],
  [{ command: "hosts" }, "must be check, compat, host or pack"],
  [{ path: "--help" }, "./--help does not exist"],
])("the action refuses %j", (inputs, words) => {
  expect(runAction(modelPack, inputs)).toMatchObject({ status: 2, stdout: expect.stringContaining(words) });
});

test("the action prints an error where workflow commands are off", () => {
  const { stdout, stderr } = runAction(folderWith(), { path: "##[error]x" });
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/^::stop-commands::(\S+)\nrolecall: .*##\[error\]x.*\n::\1::\n$/),
    "",
  ]);
});

const hooksFile = join(repository, ".pre-commit-hooks.yaml");

test("pre-commit accepts the hook and the manual's configuration", (context) => {
  const preCommit = fromConda(context, "pre-commit");
  const configs = readFileSync(join(repository, "docs/gating.md"), "utf8").match(
    /(?<=```yaml\n)repos:[^`]*/g,
  );
  const cwd = folderWith({ ...configs, bad: readFileSync(hooksFile, "utf8").replace("entry:", "entri:") });
  const env = { ...process.env, PRE_COMMIT_HOME: join(cwd, "cache") };
  const validate = (...args) => spawnSync(preCommit, args, { cwd, env }).status;
  expect([
    validate("validate-manifest", hooksFile),
    validate("validate-config", "0"),
    validate("validate-manifest", "bad"),
  ]).toEqual([0, 0, 1]);
});

test("the hook passes a repository with no roles, and stops a bad one", async () => {
  const [, ...args] = parse(readFileSync(hooksFile, "utf8"))[0].entry.split(" ");
  const commit = async (files) =>
    (await rolecall(args, { cwd: folderWith({ ".git/HEAD": "", ...files }) })).code;
  const bad = {
    ".pi/agents/bad.md": "---\ntools:\n  - read\n---\nBody\n",
    "rolecall.config.json": { hosts: ["pi-herdr-agents"] },
  };
  expect([await commit({}), await commit({ "package.json": { name: "app" } }), await commit(bad)]).toEqual([
    0, 0, 1,
  ]);
});

test("without a host the action proves too little, and with one it finds the lost limit", () => {
  const cwd = folderWith({ ".pi/agents/a.md": "---\nname: a\ndescription: b\ntools : read\n---\nBody\n" });
  expect([
    runAction(cwd, { strict: "true" }),
    runAction(cwd, { host: "pi-example\npi-subagents\n" }),
  ]).toMatchObject([
    { status: 3, stdout: expect.stringContaining("::warning title=unknown-host::") },
    { status: 1, stdout: expect.stringContaining("title=tools-limit-ignored") },
  ]);
});
