// The expected answers are from the source of Herdr 0.8.2.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { paneProblem } from "../../src/rig/panes.ts";
import { isAlive } from "../../src/rig/process-tree.ts";
import { startPi } from "../../src/testing.ts";
import { folderWith, repository } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";

beforeEach((context) => context.skip(paneProblem("herdr") !== undefined, "tmux cannot be started here"));

function standIn() {
  const folder = folderWith();
  const [socket, unsimulated] = [join(folder, "socket"), join(folder, "unsimulated")];
  const env = {
    ...process.env,
    ROLECALL_HERDR: socket,
    ROLECALL_UNSIMULATED: unsimulated,
    HERDR_PANE_ID: "w1:p1",
  };
  const tmux = (...args) => spawnSync("tmux", ["-S", socket, "-f", "/dev/null", ...args], { env });
  tmux("new-session", "-d", "cat");
  onTestFinished(() => void tmux("kill-server"));
  const program = join(repository, "dist/in-pi/herdr-stand-in.js");
  const run = (...args) => spawnSync(process.execPath, [program, ...args], { env, encoding: "utf8" });
  const ask = (...args) => JSON.parse(run(...args).stdout).result;
  return { folder, unsimulated, run, ask, refusal: (...args) => JSON.parse(run(...args).stderr).error.code };
}

test("a pane is listed in its tab until it is closed, and is then not found", () => {
  const { folder, ask, refusal } = standIn();
  const caller = { pane_id: "w1:p1", tab_id: "w1:t1", workspace_id: "w1" };
  expect(ask("pane", "current", "--current")).toMatchObject({ type: "pane_current", pane: caller });
  const { tab, root_pane: first } = ask("tab", "create", "--cwd", folder, "--label", "Owls", "--no-focus");
  expect(tab).toMatchObject({ label: "Owls", pane_count: 1, focused: false, agent_status: "unknown" });
  const { pane: second } = ask("pane", "split", first.pane_id, "--direction", "right", "--cwd", folder);
  expect(second).toMatchObject({ tab_id: tab.tab_id, workspace_id: "w1", cwd: folder });
  expect(ask("workspace", "list").workspaces).toMatchObject([{ pane_count: 3, tab_count: 2 }]);
  expect(ask("pane", "close", first.pane_id)).toEqual({ type: "ok" });
  expect(ask("pane", "list")).toMatchObject({ type: "pane_list", panes: [caller, second] });
  expect(refusal("pane", "get", first.pane_id)).toBe("pane_not_found");
  ask("tab", "close", tab.tab_id);
  expect(refusal("tab", "get", tab.tab_id)).toBe("tab_not_found");
});

test("what is typed runs in a terminal with the pane's folder and variables, and Herdr prints nothing of it", () => {
  const { folder, run, ask, refusal } = standIn();
  const id = ask("tab", "create", "--cwd", folder, "--env", "TIDE=high=noon;").root_pane.pane_id;
  const silent = { status: 0, stdout: "" };
  const line = (...match) => ask("pane", "wait-output", id, ...match, "--timeout", "20000").matched_line;
  const command = 'test -t 0 -a -t 1 && echo "at $PWD $TIDE $HERDR_PANE_ID [$TMUX]";';
  expect(run("pane", "run", id, command)).toMatchObject(silent);
  expect(line("--regex", "^at ")).toBe(`at ${folder} high=noon; ${id} []`);
  expect(run("pane", "send-text", id, "echo --lines $((6 * 7))")).toMatchObject(silent);
  expect(refusal("pane", "wait-output", id, "--match", "--lines 42", "--timeout", "0")).toBe("timeout");
  expect(run("pane", "send-keys", id, "minus", "shift+a", "semicolon", "Enter")).toMatchObject(silent);
  expect(line("--match", "42")).toBe("--lines 42-A");
  expect(refusal("pane", "send-keys", id, "ctrl+owl")).toBe("invalid_key");
  expect(run("pane", "read", id, "--lines", "1").stdout.split("\n")).toHaveLength(2);
});

test("a pane shows what it runs, and closing it ends even a program that ignores the hangup", () => {
  const { run, ask } = standIn();
  const id = ask("tab", "create").root_pane.pane_id;
  const info = () => ask("pane", "process-info", "--pane", id).process_info;
  const idle = info();
  expect(idle.foreground_process_group_id).toBe(idle.shell_pid);
  run("pane", "run", id, `sh -c 'trap "" HUP TERM; echo deaf; read line; exec sleep 600'`);
  ask("pane", "wait-output", id, "--regex", "^deaf", "--timeout", "20000");
  const {
    foreground_processes: [job],
    foreground_process_group_id: group,
  } = info();
  expect([job.name, group]).toEqual(["sh", job.pid]);
  ask("pane", "close", id);
  expect(isAlive(job.pid)).toBe(false);
});

test("a Pi that does not report is known by its screen, and its end is the end of its turn", () => {
  const { run, ask, refusal } = standIn();
  const id = ask("tab", "create").root_pane.pane_id;
  const likePi =
    'process.title = "pi"; console.log("\\u280b", "Working"); process.stdin.once("data", () => process.exit(1))';
  expect(refusal("agent", "get", id)).toBe("agent_not_found");
  run("pane", "run", id, `'${process.execPath}' -e '${likePi}'`);
  ask("pane", "wait-output", id, "--match", "\u280b Working", "--timeout", "20000");
  expect(ask("agent", "get", id).agent).toMatchObject({ agent: "pi", agent_status: "working" });
  expect(ask("agent", "prompt", id, "Go", "--wait").agent.agent_status).toBe("done");
  expect(ask("agent", "list").agents).toMatchObject([{ pane_id: "w1:p1" }]);
});

test("what is not simulated fails and is noted, and what is cosmetic is neither", () => {
  const { unsimulated, run } = standIn();
  expect(run("pane", "report-metadata", "w1:p1", "--token", "task=x")).toMatchObject({
    status: 0,
    stdout: "",
  });
  expect(run("worktree", "create", "--branch", "b").status).toBe(2);
  expect(readFileSync(unsimulated, "utf8")).toBe("herdr worktree create\n");
});

const callsHerdr = `export default (pi) => pi.registerTool({
  name: "herdr", label: "Herdr", description: "Runs herdr", parameters: { type: "object" },
  async execute(_id, { args }) {
    const { stdout, stderr } = await pi.exec("herdr", args);
    return { content: [{ type: "text", text: stdout + stderr }] };
  },
});`;

test("an agent is an interactive Pi, which stays after its answer and takes keys", async () => {
  const host = folderWith({ "package.json": { pi: { extensions: ["./index.js"] } }, "index.js": callsHerdr });
  await using pi = await startPi({ pi: piPath(), packages: [host], pane: "herdr", timeoutMs: 120_000 });
  const say = async (...args) => (await pi.call("herdr", { args })).text;
  const ask = async (...args) => JSON.parse(await say(...args));
  const status = async (...args) => (await ask("agent", ...args)).result.agent.agent_status;
  const pane = (await ask("tab", "create")).result.root_pane.pane_id;
  const start = ["start", "owl", "--kind", "pi", "--pane", pane, "--", "--no-extensions"];
  expect(await status(...start)).toBe("idle");
  expect((await ask("agent", ...start)).error.code).toBe("agent_name_taken");

  expect(await status("prompt", "owl", "Count the stars.\n\nAll of them!")).toBe("idle");
  const child = await pi.nextChild();
  expect(child.task).toBe("Count the stars.\n\nAll of them!");
  expect(await status("get", pane)).toBe("working");
  await child.reply("There are nine.");
  expect(await status("wait", "owl")).toBe("done");
  await ask("pane", "wait-output", pane, "--match", "There are nine.");
  expect(await say("agent", "read", "owl")).toContain("There are nine.");

  await ask("agent", "send-keys", "owl", "ctrl+d");
  expect((await ask("agent", "wait", "owl", "--until", "working")).error.code).toMatch(
    /^agent_not_(running|found)$/,
  );
  expect((await ask("pane", "get", pane)).result.pane.agent_status).toBe("unknown");
});
