// A child is a Pi in a Herdr pane. Panes are grouped, four to a tab, in the caller's workspace.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { getAgentDir } from "@earendil-works/pi-coding-agent";

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
const namesIn = (list = "") => list.split(",").flatMap((name) => name.trim() || []);
const ownTabs = new Set();

function herdr(args, type) {
  const { result } = JSON.parse(execFileSync("herdr", args, { encoding: "utf8", stdio: "pipe" }));
  if (type && result.type !== type) throw new Error(`Unexpected herdr ${args[0]} ${args[1]} output`);
  return result;
}

function openPane(name, cwd) {
  const { pane: caller } = herdr(["pane", "current", "--current"]);
  const { workspaces } = herdr(["workspace", "list"], "workspace_list");
  const { panes } = herdr(["pane", "list"], "pane_list");
  const ids = [caller, ...panes].flatMap((pane) => [pane.pane_id, pane.tab_id, pane.workspace_id]);
  if ([...ids, ...workspaces.map(({ workspace_id }) => workspace_id)].some((id) => typeof id !== "string"))
    throw new Error("Unexpected herdr output for placement");
  const tabs = [...ownTabs].map((tab) => panes.filter(({ tab_id }) => tab_id === tab));
  const anchor = tabs.find(({ length }) => length > 0 && length < 4)?.[0];
  const pane = anchor
    ? herdr(["pane", "split", anchor.pane_id, "--direction", "right", "--no-focus", "--cwd", cwd]).pane
    : herdr([
        "tab",
        "create",
        "--workspace",
        caller.workspace_id,
        "--label",
        "Agents",
        "--cwd",
        cwd,
        "--no-focus",
      ]).root_pane;
  ownTabs.add(pane.tab_id);
  herdr(["pane", "rename", pane.pane_id, name]);
  const { process_info: shell } = herdr(["pane", "process-info", "--pane", pane.pane_id]);
  if (shell.shell_pid !== shell.foreground_process_group_id)
    throw new Error("The pane has no interactive shell.");
  return pane.pane_id;
}

/** Starts the child, and returns a promise of how it ends. */
export function launch({ name, task, cwd: givenCwd }, role, ctx) {
  const cwd = givenCwd ? resolve(givenCwd) : role.cwd ? resolve(getAgentDir(), role.cwd) : ctx.cwd;
  const folder = mkdtempSync(join(tmpdir(), "pi-herdr-child-"));
  const [session, taskFile, promptFile, script, ended] = [
    "session.jsonl",
    "task.md",
    "system.md",
    "launch.sh",
    "ended",
  ].map((file) => join(folder, file));
  const promptFlag = { append: "--append-system-prompt", replace: "--system-prompt" }[role.systemPromptMode];
  writeFileSync(taskFile, promptFlag || !role.body ? task : `${role.body}\n\n${task}`);
  writeFileSync(promptFile, role.body ?? "");
  const { autoExit = true } = role;
  const controlTools = autoExit ? ["caller_ping"] : ["caller_ping", "subagent_done"];
  const ownAgentDir = join(cwd, ".pi", "agent");
  const command = [
    ...[
      "env",
      `PI_SUBAGENT_ID=${folder.slice(-6)}`,
      `PI_SUBAGENT_NAME=${name}`,
      `PI_SUBAGENT_AGENT=${role.name ?? ""}`,
      `PI_SUBAGENT_AUTO_EXIT=${autoExit ? 1 : 0}`,
      `PI_SUBAGENT_SKILLS=${namesIn(role.skills)}`,
    ],
    ...((givenCwd ?? role.cwd) && existsSync(ownAgentDir) ? [`PI_CODING_AGENT_DIR=${ownAgentDir}`] : []),
    ...["pi", "--session", session, "-e", fileURLToPath(new URL("child.js", import.meta.url))],
    ...[
      "--model",
      role.model ?? `${ctx.model.provider}/${ctx.model.id}`,
      ...(role.thinking ? ["--thinking", role.thinking] : []),
    ],
    ...(promptFlag ? [promptFlag, promptFile] : []),
    ...(role.tools ? ["--tools", [...namesIn(role.tools), ...controlTools].join(",")] : []),
    `@${taskFile}`,
  ];
  writeFileSync(
    script,
    `cd ${quoted(cwd)} && ${command.map(quoted).join(" ")}\necho $? > ${quoted(ended)}\n`,
  );
  const pane = openPane(name, cwd);
  execFileSync("herdr", ["pane", "run", pane, `bash ${quoted(script)}`]);
  return endOf(pane, session, ended);
}

async function endOf(pane, session, ended) {
  while (!existsSync(ended)) await delay(50, undefined, { ref: false });
  herdr(["pane", "close", pane]);
  const lines = existsSync(session) ? readFileSync(session, "utf8").trim().split("\n") : [];
  const replies = lines
    .map((line) => JSON.parse(line).message)
    .filter((message) => message?.role === "assistant");
  const texts = replies.flatMap(({ content }) => content).filter(({ text }) => text?.trim());
  const code = Number(readFileSync(ended, "utf8"));
  return {
    text: texts.at(-1)?.text,
    error: replies.at(-1)?.errorMessage ?? (code === 0 ? undefined : `exit code ${code}`),
  };
}
