// One worker: an interactive Pi that Herdr starts in a tab. Its answer is read from its session file.
import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { demand, findRole, routeOf } from "./roles.js";

const workspace = () => process.env.HERDR_WORKSPACE_ID;
const textsOf = ({ content }) => content.filter(({ type }) => type === "text").map(({ text }) => text);

async function herdr(pi, type, args, signal) {
  const { code, stdout, stderr } = await pi.exec("herdr", args, { signal });
  signal?.throwIfAborted();
  if (code !== 0 && stderr.includes('"timeout"')) return undefined;
  demand(code === 0, `herdr ${args[0]} ${args[1]} failed: ${stderr}`);
  const { result } = JSON.parse(stdout);
  demand(!type || result.type === type, `Herdr returned an unexpected ${type} response.`);
  return result;
}

/** Pi's arguments for a task. It throws for whatever the Role cannot be given. */
function argumentsFor(pi, ctx, task) {
  const role = findRole(task.role);
  const extensions = role.extensions.map((source) => source.replace(/^~/, homedir()));
  const missing = role.extensions.filter(
    (source, at) => !source.startsWith("builtin:") && !existsSync(extensions[at]),
  );
  demand(missing.length === 0, `Role extension sources resolved no resources: ${missing.join(", ")}.`);
  const route = routeOf(task.modelClass ?? role.modelClass);
  const model = task.model ?? route.model;
  demand(ctx.modelRegistry.find(...model.split("/")), `Unknown delegate_task model: ${model}.`);
  const skills = role.skills.map((skill) => {
    const path = pi.getCommands().find(({ name }) => name === `skill:${skill}`)?.sourceInfo.path;
    demand(path, `Role ${role.name} requires missing Skills: ${skill}.`);
    return path;
  });
  demand(role.mcps.length === 0, `Role MCP servers are not configured: ${role.mcps.join(", ")}.`);
  const prompt = join(mkdtempSync(join(tmpdir(), "pi-subagent-role-")), "prompt");
  writeFileSync(prompt, `You are a subagent, and cannot delegate.\n\n${role.prompt}`);
  return [
    ...["--no-extensions", "--no-skills", "--exclude-tools", "delegate_task"],
    ...[...extensions, fileURLToPath(new URL("child.js", import.meta.url))].flatMap((path) => [
      "--extension",
      path,
    ]),
    ...skills.flatMap((path) => ["--skill", path]),
    ...["--pi-subagent-role-tools", JSON.stringify(role.tools), "--append-system-prompt", prompt],
    ...["--model", model, "--thinking", route.thinkingLevel],
  ];
}

/** `tab` gets its ids as soon as it exists, so that a start which fails can still be closed. */
export async function startTab(pi, ctx, tab, task, suffix, signal) {
  const args = argumentsFor(pi, ctx, task);
  const cwd = realpathSync(ctx.cwd);
  const { pane: caller } = await herdr(pi, "pane_current", ["pane", "current", "--current"], signal);
  demand(
    caller.pane_id === process.env.HERDR_PANE_ID && caller.workspace_id === workspace(),
    "Herdr caller pane changed.",
  );
  tab.session ??= join(mkdtempSync(join(tmpdir(), "pi-subagent-direct-")), "session.jsonl");
  const created = await herdr(pi, "tab_created", [
    ...[
      "tab",
      "create",
      "--workspace",
      workspace(),
      "--cwd",
      cwd,
      "--label",
      `${tab.reference} ${task.name}`,
    ],
    ...["--env", `PI_SUBAGENT_PROCESS_LEASE=${tab.session}.lease`, "--no-focus"],
  ]);
  const pane = created.root_pane;
  demand(
    [created.tab, pane].every((each) => each.workspace_id === workspace() && each.focused === false) &&
      pane.cwd === cwd,
    "Herdr tab has unverified identity, cwd or focus.",
  );
  Object.assign(tab, {
    cwd,
    id: pane.tab_id,
    pane: pane.pane_id,
    agent: `d-${randomUUID().slice(-12).repeat(2)}`,
  });
  tab.prompt = `${task.task}\n\n${suffix}\n\nTurn identity: ${randomUUID()}`;
  pi.appendEntry("subagent-direct-tab", { ...tab });
  const start = [
    "start",
    tab.agent,
    "--kind",
    "pi",
    "--pane",
    tab.pane,
    "--",
    ...args,
    "--session",
    tab.session,
  ];
  demand(
    (await askAgent(pi, tab, "agent_started", start, signal)) === "idle",
    "Herdr agent was not idle after start.",
  );
  return askAgent(pi, tab, "agent_prompted", ["prompt", tab.agent, tab.prompt], signal);
}

async function askAgent(pi, tab, type, args, signal) {
  const { agent } = (await herdr(pi, type, ["agent", ...args], signal)) ?? {};
  if (!agent) return undefined;
  const expected = {
    name: tab.agent,
    pane_id: tab.pane,
    tab_id: tab.id,
    workspace_id: workspace(),
    cwd: tab.cwd,
  };
  demand(
    agent.interactive_ready && Object.entries(expected).every(([key, value]) => agent[key] === value),
    "Herdr agent identity or readiness did not match its verified launch.",
  );
  return agent.agent_status;
}

/** The messages that follow the tab's own prompt. */
export function turnOf({ session, prompt }) {
  const lines = existsSync(session) ? readFileSync(session, "utf8").split("\n").slice(0, -1) : [];
  const messages = lines.flatMap((line) => JSON.parse(line).message ?? []);
  const start = messages.findLastIndex((each) => each.role === "user" && textsOf(each)[0] === prompt);
  return start === -1 ? [] : messages.slice(start + 1);
}

export const writtenBy = (tab) =>
  turnOf(tab)
    .filter(({ role }) => role === "assistant")
    .flatMap(textsOf)
    .join("\n")
    .trim();

/** A provider's error is never read: any turn that did not stop normally gets the same reason. */
export async function answerOf(pi, tab, status, idleMs, signal) {
  let [messages, since] = [0, Date.now()];
  while (status === "working" || status === "idle") {
    if (turnOf(tab).length > messages) [messages, since] = [turnOf(tab).length, Date.now()];
    const left = since + idleMs - Date.now();
    demand(left > 0, `Herdr agent in tab ${tab.id} made no progress for ${idleMs}ms.`);
    const ends = [status === "idle" ? "working" : "idle", "done", "blocked", "unknown"];
    const wait = [
      "wait",
      tab.agent,
      ...ends.flatMap((end) => ["--until", end]),
      "--timeout",
      `${Math.min(left, 29_000)}`,
    ];
    status = (await askAgent(pi, tab, "agent_info", wait, signal)) ?? status;
  }
  demand(status === "done", `Herdr agent in tab ${tab.id} became ${status}.`);
  const last = turnOf(tab).at(-1);
  demand(last?.stopReason === "stop", "Pi did not persist an exact successful final answer for this prompt.");
  return textsOf(last).join("\n");
}

export const interruptTab = (pi, tab) => herdr(pi, undefined, ["agent", "send-keys", tab.agent, "ctrl+c"]);

export async function closeTab(pi, tab) {
  const { agents } = await herdr(pi, "agent_list", ["agent", "list"]);
  if (agents.some(({ name }) => name === tab.agent)) await herdr(pi, "ok", ["pane", "close", tab.pane]);
  const { panes } = await herdr(pi, "pane_list", ["pane", "list", "--workspace", workspace()]);
  demand(
    panes.every((pane) => pane.workspace_id === workspace() && pane.pane_id !== tab.pane),
    `Owned pane ${tab.pane} is still present; termination is unproved.`,
  );
}
