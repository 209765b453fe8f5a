// Stands in for the `herdr` program, with the answers that the source of Herdr 0.8.2 gives. It has one workspace.
import { appendFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { quote } from "shell-quote";
import { messageOf } from "../../base/errors.ts";
import { type Agent, Pane, type PaneRecord, pollMs, tmuxKey } from "./herdr-panes.ts";
import { herdrVariable, parentsPane } from "./probe-protocol.ts";

const [group = "", verb = "", ...args] = process.argv.slice(2);
const text = { type: "string", multiple: true } as const;
const takingText =
  "cwd direction env kind label lines match pane ratio regex source format timeout until workspace";
// The text of these is the user's, and may look like an option.
const isVerbatim = /^(run|send-text|send-keys|rename)$/.test(verb);
const { values, positionals } = parseArgs({
  args: isVerbatim ? args.slice(0, 1) : verb === "prompt" ? args.toSpliced(1, 1) : args,
  strict: false,
  options: Object.fromEntries(takingText.split(" ").map((name) => [name, text])),
});
const options = (name: string): string[] => [values[name] ?? []].flat().map(String);
const option = (name: string): string | undefined => options(name).at(-1);
const target = option("pane") ?? positionals[0] ?? process.env.HERDR_PANE_ID ?? parentsPane.pane_id;
const rest = args.slice(1).join(" ");
const { workspace_id } = parentsPane;
const id = `cli:${group}:${verb}`;

function refuse(code: string, message: string): never {
  console.error(JSON.stringify({ id, error: { code, message } }));
  process.exit(1);
}

function notSimulated(what = ""): never {
  const command = `herdr ${group} ${verb} ${what}`.trim();
  if (process.env.ROLECALL_UNSIMULATED) appendFileSync(process.env.ROLECALL_UNSIMULATED, `${command}\n`);
  console.error(`rolecall's stand-in does not simulate: ${command}`);
  process.exit(2);
}

function targetPane(code = "pane_not_found"): Pane {
  if (target === parentsPane.pane_id) notSimulated("of the parent's own pane");
  return Pane.all().find((pane) => pane.id === target) ?? refuse(code, `pane ${target} not found`);
}

const nameOf = ({ record: { named } }: Pane, agent: Agent): PaneRecord["named"] =>
  named?.pid === agent.pid ? named : undefined;

const agents = (): { pane: Pane; agent: Agent }[] =>
  Pane.all().flatMap((pane) => [pane.agent ?? []].flat().map((agent) => ({ pane, agent })));

function targetAgent(): { pane: Pane; agent: Agent } {
  if (target === parentsPane.pane_id) notSimulated("of the parent's own pane");
  const found = agents().find(({ pane, agent }) => [pane.id, nameOf(pane, agent)?.name].includes(target));
  return found ?? refuse("agent_not_found", `agent target ${target} not found`);
}

const parentsInfo = {
  ...parentsPane,
  terminal_id: "term_0",
  focused: true,
  cwd: process.cwd(),
  agent: "pi",
  agent_status: "working",
  revision: 0,
};

function paneInfo(pane: Pane, agent = pane.agent) {
  const { tab, cwd, shell, label } = pane.record;
  return {
    pane_id: pane.id,
    terminal_id: `term_${shell}`,
    workspace_id,
    tab_id: tab,
    focused: false,
    cwd,
    foreground_cwd: cwd,
    label,
    agent: agent && "pi",
    agent_status: agent?.status ?? "unknown",
    revision: 0,
  };
}

function agentInfo({ pane, agent }: { pane: Pane; agent: Agent }): object {
  const { name, isStarted } = nameOf(pane, agent) ?? {};
  const own = { name, interactive_ready: isStarted || undefined, state_change_seq: agent.history.length };
  return { ...paneInfo(pane, agent), label: undefined, ...own };
}

const allPanes = () => [parentsInfo, ...Pane.all().map((pane) => paneInfo(pane))];
const infoOfTarget = () => (target === parentsPane.pane_id ? parentsInfo : paneInfo(targetPane()));
const panesOfTab = (tab: string): Pane[] => Pane.all().filter(({ record }) => record.tab === tab);

function tabInfos() {
  const panes = allPanes();
  return [...new Set(panes.map(({ tab_id }) => tab_id))].map((tab_id, index) => {
    const statuses = panes.filter((pane) => pane.tab_id === tab_id).map((pane) => pane.agent_status);
    return {
      tab_id,
      workspace_id,
      number: index + 1,
      label: panesOfTab(tab_id)[0]?.record.tabLabel ?? String(index + 1),
      focused: index === 0,
      pane_count: statuses.length,
      agent_status: ["done", "working", "idle"].find((status) => statuses.includes(status)) ?? "unknown",
    };
  });
}

const tabInfo = (tab = target) =>
  tabInfos().find(({ tab_id }) => tab_id === tab) ?? refuse("tab_not_found", `tab ${tab} not found`);

function workspaceInfo(workspace = workspace_id): object {
  if (workspace !== workspace_id) refuse("workspace_not_found", `workspace ${workspace} not found`);
  const tabs = tabInfos();
  const pane_count = tabs.reduce((sum, tab) => sum + tab.pane_count, 0);
  const counts = { pane_count, tab_count: tabs.length, active_tab_id: parentsPane.tab_id };
  return { workspace_id, number: 1, label: "project", focused: true, ...counts, agent_status: "working" };
}

async function openPane(place: Partial<PaneRecord>) {
  if (!process.env[herdrVariable]) notSimulated("without tmux");
  return paneInfo(await Pane.open(option("cwd") ?? parentsInfo.cwd, options("env"), place));
}

async function until<T>(awaited: string, look: () => T): Promise<NonNullable<T>> {
  const deadline = Date.now() + Number(option("timeout") ?? Infinity);
  for (; ; await delay(pollMs)) {
    const found = look();
    if (found) return found;
    if (Date.now() >= deadline) refuse("timeout", `timed out waiting for ${awaited}`);
  }
}

function read(pane: Pane, source = option("source") ?? "recent") {
  const format = values.ansi || (values.raw && verb === "read") ? "ansi" : (option("format") ?? "text");
  const all = pane.read(source, format === "ansi").split("\n");
  const limit = Math.min(1000, Number(option("lines") ?? (source.startsWith("recent") ? 80 : 1000)));
  const text = all.slice(Math.max(0, all.length - limit)).join("\n");
  return {
    ...{ pane_id: pane.id, workspace_id, tab_id: pane.record.tab, source: source.replace("-", "_"), format },
    ...{ text: text && `${text}\n`, revision: 0, truncated: all.length > limit },
  };
}

async function waitForOutput(): Promise<object> {
  const [wanted, regex] = [option("match"), option("regex")];
  // Herdr's patterns are Rust's, and one that JavaScript cannot read ends as not simulated.
  const pattern = regex === undefined ? undefined : new RegExp(regex);
  const source = option("source") === "visible" ? "visible" : "recent-unwrapped";
  return until("output match", () => {
    const shown = read(targetPane(), source);
    const line = shown.text.split("\n").find((each) => pattern?.test(each) ?? each.includes(wanted ?? ""));
    if (line === undefined) return undefined;
    return { type: "output_matched", pane_id: target, revision: 0, matched_line: line, read: shown };
  });
}

function press(pane: Pane): void {
  pane.press(args.slice(1).map((key) => tmuxKey(key) ?? refuse("invalid_key", `unsupported key ${key}`)));
}

function processInfo(): object {
  const { job, record } = targetPane();
  const running = job.length > 0 ? job : [{ pid: record.shell, name: "bash", argv: ["bash"] }];
  return {
    pane_id: target,
    shell_pid: record.shell,
    foreground_process_group_id: running[0]?.pid,
    foreground_processes: running.map((each) => ({ ...each, cmdline: each.argv.join(" "), cwd: record.cwd })),
  };
}

function assertFree(name: string): void {
  if (!/^[a-z][a-z0-9_-]{0,31}$/.test(name))
    refuse(
      "invalid_agent_name",
      "agent name must be 1-32 lowercase letters, digits, '-' or '_', a letter first",
    );
  if (agents().some(({ pane, agent }) => nameOf(pane, agent)?.name === name))
    refuse("agent_name_taken", `agent name ${name} is already used`);
}

async function startAgent(): Promise<object> {
  const [name = ""] = args;
  if (option("kind") !== "pi" || !option("pane")) notSimulated("without --kind pi and --pane");
  const own = args.includes("--") ? args.slice(args.indexOf("--") + 1) : [];
  assertFree(name);
  if (own.some((arg) => /\p{Cc}/u.test(arg)))
    refuse("invalid_agent_argument", "agent arguments cannot be encoded safely for the target shell");
  const pane = targetPane("agent_pane_not_found");
  if (pane.job.length > 0) refuse("agent_pane_busy", `agent target pane ${target} is not an available shell`);
  const reporter = fileURLToPath(new URL("herdr-reporter.js", import.meta.url));
  pane.submit(quote(["pi", "--extension", reporter, ...own]));
  const agent = await until("agent startup", () => {
    if (pane.isAtPrompt || !pane.isOpen)
      refuse("agent_start_failed", "agent process exited before becoming interactive");
    return pane.reportingAgent;
  });
  pane.save({ named: { name, pid: agent.pid, isStarted: true } });
  return { type: "agent_started", agent: agentInfo({ pane, agent }), argv: ["pi", ...own] };
}

/** `since` is how many of the agent's statuses are too old to count. */
function waitForAgent(
  { pane, agent: first }: ReturnType<typeof targetAgent>,
  since: number,
): Promise<object> {
  const wanted = values.until ? options("until") : ["idle", "done", "blocked"];
  let last = first;
  return until("agent status", () => {
    const agent = pane.isOpen ? pane.agent : undefined;
    const hasEnded = agent?.pid !== first.pid;
    if (agent && !hasEnded) last = agent;
    // Herdr takes the end of the process for the end of its turn, whatever caused it.
    const final = hasEnded && pane.isOpen ? [last.status === "working" ? "done" : last.status] : [];
    const status = [...last.history.slice(since), ...final].find((each) => wanted.includes(each));
    if (!status && hasEnded) refuse("agent_not_running", "agent is no longer running in the target pane");
    return status ? { ...agentInfo({ pane, agent: last }), agent_status: status } : undefined;
  });
}

const ok = { type: "ok" };
const showWorkspace = (): object => ({ type: "workspace_info", workspace: workspaceInfo(target) });
const showTab = (): object => ({ type: "tab_info", tab: tabInfo() });
const showPane = (): object => ({ type: "pane_info", pane: infoOfTarget() });
const showAgent = (): object => ({ type: "agent_info", agent: agentInfo(targetAgent()) });
const printNothing = (): void => {};

/** Each gives its result, or the text that Herdr prints in place of one. */
const commands: Record<string, () => unknown> = {
  "workspace list": () => ({ type: "workspace_list", workspaces: [workspaceInfo()] }),
  "workspace get": showWorkspace,
  "workspace focus": showWorkspace,
  "workspace rename": showWorkspace,
  "workspace report-metadata": printNothing,
  "tab list": () => ({ type: "tab_list", tabs: tabInfos() }),
  "tab get": showTab,
  "tab focus": showTab,
  "tab rename"() {
    for (const pane of panesOfTab(target)) pane.save({ tabLabel: rest });
    return showTab();
  },
  async "tab create"() {
    const pane = await openPane({ tabLabel: option("label") });
    return { type: "tab_created", tab: tabInfo(pane.tab_id), root_pane: pane };
  },
  async "tab close"() {
    await Promise.all(panesOfTab(tabInfo().tab_id).map((pane) => pane.close()));
    return ok;
  },
  "pane split": async () => ({ type: "pane_info", pane: await openPane({ tab: infoOfTarget().tab_id }) }),
  "pane current": () => ({ type: "pane_current", pane: infoOfTarget() }),
  "pane get": showPane,
  "pane list": () => ({ type: "pane_list", panes: allPanes() }),
  "pane rename"() {
    if (target !== parentsPane.pane_id) targetPane().save({ label: rest === "--clear" ? undefined : rest });
    return showPane();
  },
  "pane focus": () => ({ type: "pane_focus_direction" }),
  "pane report-metadata": printNothing,
  "pane read": () => read(targetPane()).text,
  "pane wait-output": waitForOutput,
  "pane process-info": () => ({ type: "pane_process_info", process_info: processInfo() }),
  "pane run": () => targetPane().submit(rest),
  "pane send-text": () => targetPane().type(rest),
  "pane send-keys": () => press(targetPane()),
  "pane close": () =>
    targetPane()
      .close()
      .then(() => ok),
  "agent list": () => ({ type: "agent_list", agents: [parentsInfo, ...agents().map(agentInfo)] }),
  "agent get": showAgent,
  "agent focus": showAgent,
  "agent read": () => read(targetAgent().pane).text,
  "agent start": startAgent,
  "agent rename"() {
    const { pane, agent } = targetAgent();
    const { name, isStarted = false } = nameOf(pane, agent) ?? {};
    if (![name, "--clear"].includes(rest)) assertFree(rest);
    pane.save({ named: rest === "--clear" ? undefined : { name: rest, pid: agent.pid, isStarted } });
    return { type: "agent_info", agent: agentInfo({ pane, agent }) };
  },
  async "agent prompt"() {
    const prompt = args[1] || refuse("empty_agent_prompt", "agent prompt must not be empty");
    const found = targetAgent();
    found.pane.submit(prompt);
    // Without a wait, Herdr answers before the turn has begun.
    const agent = values.wait ? await waitForAgent(found, found.agent.history.length) : agentInfo(found);
    return { type: "agent_prompted", agent };
  },
  async "agent wait"() {
    const found = targetAgent();
    return { type: "agent_info", agent: await waitForAgent(found, found.agent.history.length - 1) };
  },
  "agent send-keys"() {
    press(targetAgent().pane);
    return ok;
  },
};

try {
  const result = await (commands[`${group} ${verb}`] ?? notSimulated)();
  if (result)
    process.stdout.write(typeof result === "string" ? result : `${JSON.stringify({ id, result })}\n`);
} catch (error) {
  // Another call may have closed the pane meanwhile. Any other fault is the stand-in's, and no host's.
  if (group === "pane" && verb !== "split") targetPane();
  if (group === "agent" && verb !== "start") targetAgent();
  notSimulated(`(${messageOf(error).trim().split("\n").at(-1)})`);
}
