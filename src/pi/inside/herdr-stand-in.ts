// Stands in for the `herdr` program: a pane is a detached shell whose output goes to a file.
// It lets a host launch a real child Pi, and shows nothing about Herdr itself.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { killTree } from "../process-tree.ts";

const [group, verb, ...args] = process.argv.slice(2);
const pane = args.find((argument) => argument.startsWith("pane-")) ?? "";
const paneFile = (id: string, kind: string): string => join(tmpdir(), `${id}.${kind}`);
const answer = (result: object): void => console.log(JSON.stringify({ result }));

function openPane(): void {
  const id = `pane-${randomUUID()}`;
  writeFileSync(paneFile(id, "screen"), "");
  answer({ pane: { pane_id: id }, root_pane: { pane_id: id }, tab: { tab_id: `tab-${id}` } });
}

function runInPane(): void {
  const screen = openSync(paneFile(pane, "screen"), "a");
  const shell = spawn("bash", ["-c", args.slice(1).join(" ")], {
    detached: true,
    stdio: ["ignore", screen, screen],
  });
  writeFileSync(paneFile(pane, "pid"), String(shell.pid));
  shell.unref();
}

function closePane(): void {
  if (existsSync(paneFile(pane, "pid"))) killTree(Number(readFileSync(paneFile(pane, "pid"), "utf8")));
}

// Above any real process id, so that a host which signals the "shell" reaches nothing.
const idleShell = 2 ** 31 - 1;

const commands: Record<string, () => void> = {
  "tab create": openPane,
  "pane split": openPane,
  "pane run": runInPane,
  "pane close": closePane,
  "pane read": () => process.stdout.write(readFileSync(paneFile(pane, "screen"))),
  "pane get": () => answer({ pane: { pane_id: pane, agent: "pi", agent_status: "working" } }),
  "pane process-info": () =>
    answer({ process_info: { pane_id: pane, shell_pid: idleShell, foreground_process_group_id: idleShell } }),
  "pane rename": () => answer({}),
  "tab rename": () => answer({}),
};

const command = commands[`${group} ${verb}`];
if (command) {
  command();
} else {
  console.error(`rolecall's stand-in for herdr does not simulate: ${group} ${verb}`);
  process.exitCode = 2;
}
