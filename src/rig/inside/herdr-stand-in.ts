// Stands in for the `herdr` program: a pane is a detached shell whose output goes to a file.
// It lets a host launch a real child Pi, and shows nothing about Herdr itself.
import { appendFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Pane } from "./herdr-panes.ts";

const [group = "", verb = "", ...args] = process.argv.slice(2);
const text = { type: "string" } as const;
const texts = { type: "string", multiple: true } as const;
const { values, positionals } = parseArgs({
  args,
  strict: false,
  options: { cwd: text, pane: text, label: text, timeout: text, workspace: text, env: texts, until: texts },
});
const option = (name: string): string[] => [values[name] ?? []].flat().map(String);
const target = option("pane")[0] ?? positionals[0] ?? "";

const { HERDR_PANE_ID, HERDR_TAB_ID, HERDR_WORKSPACE_ID: workspace_id } = process.env;
const caller = { pane_id: HERDR_PANE_ID, tab_id: HERDR_TAB_ID, workspace_id, cwd: process.cwd() };

// Above any real process id, so that a host which signals the "shell" reaches nothing.
const idleShell = 2 ** 31 - 1;

function refuse(code: string, message: string): never {
  console.error(JSON.stringify({ error: { code, message } }));
  process.exit(1);
}

function notSimulated(what = ""): never {
  const command = `herdr ${group} ${verb} ${what}`.trim();
  if (process.env.ROLECALL_UNSIMULATED) appendFileSync(process.env.ROLECALL_UNSIMULATED, `${command}\n`);
  console.error(`rolecall's stand-in does not simulate: ${command}`);
  process.exit(2);
}

const findPane = (): Pane | undefined =>
  Pane.all().find(({ id, record }) => id === target || record.agent === target);
const targetPane = (): Pane => findPane() ?? refuse(`${group}_not_found`, `${group} ${target} not found`);

function describe({ id, record: { tab, cwd, agent }, status }: Pane) {
  return {
    pane_id: id,
    tab_id: tab,
    workspace_id,
    cwd,
    focused: false,
    agent_status: status,
    ...(status !== "unknown" && { agent: "pi" }),
    ...(agent && { name: agent, interactive_ready: status !== "unknown" }),
  };
}

function openPane(tab?: string): ReturnType<typeof describe> {
  const env = option("env").map((pair) => pair.split(/=(.*)/s, 2));
  return describe(Pane.open(option("cwd")[0] ?? caller.cwd, Object.fromEntries(env), tab));
}

async function until(isDone: () => boolean): Promise<void> {
  const deadline = Date.now() + Number(option("timeout")[0] ?? Infinity);
  while (!isDone()) {
    if (Date.now() > deadline) refuse("timeout", `timed out waiting for ${target}`);
    await delay(20);
  }
}

async function ask(pane: Pane, command: object): Promise<void> {
  const isAnswered = pane.ask(command);
  await until(() => isAnswered() || pane.status === "unknown");
  if (!isAnswered()) refuse("agent_not_running", pane.screen.slice(-1000));
}

function sendKeys(): object {
  const pane = targetPane();
  const keys = args.slice(1).join(" ");
  // A command in a pane has no terminal, so only an agent can be interrupted.
  if (!pane.record.agent || !/^(esc|escape|ctrl\+c)$/i.test(keys)) notSimulated(keys);
  pane.ask({ type: "abort" });
  return ok();
}

async function waitForAgent(): Promise<object> {
  const wanted = values.until ? option("until") : ["idle", "done", "blocked"];
  await until(() => wanted.includes(targetPane().status));
  return { type: "agent_info", agent: describe(targetPane()) };
}

const ok = (): object => ({ type: "ok" });

const commands: Record<string, () => object | string | Promise<object>> = {
  "workspace list": () => ({ type: "workspace_list", workspaces: [{ workspace_id }] }),
  "tab create"() {
    const pane = openPane();
    return {
      type: "tab_created",
      tab: { tab_id: pane.tab_id, workspace_id, focused: false },
      root_pane: pane,
    };
  },
  "tab close"() {
    for (const pane of Pane.all()) if (pane.record.tab === target) pane.close();
    return ok();
  },
  "pane split": () => ({ type: "pane_info", pane: openPane(findPane()?.record.tab ?? caller.tab_id) }),
  "pane current": () => ({ type: "pane_current", pane: caller }),
  "pane get": () => ({
    type: "pane_info",
    pane: target === caller.pane_id ? caller : describe(targetPane()),
  }),
  "pane list": () => ({ type: "pane_list", panes: [caller, ...Pane.all().map(describe)] }),
  "pane read": () => targetPane().screen,
  "pane process-info": () => ({
    type: "pane_process_info",
    process_info: { pane_id: target, shell_pid: idleShell, foreground_process_group_id: idleShell },
  }),
  "pane run"() {
    targetPane().run(args.slice(1).join(" "));
    return ok();
  },
  "pane close"() {
    targetPane().close();
    return ok();
  },
  "pane send-keys": sendKeys,
  async "agent start"() {
    const pane = Pane.all().find(({ id }) => id === target) ?? notSimulated("without --pane");
    pane.startAgent(args[0] ?? "", args.includes("--") ? args.slice(args.indexOf("--") + 1) : []);
    await ask(pane, { type: "get_state" });
    return { type: "agent_started", agent: describe(pane) };
  },
  async "agent prompt"() {
    const pane = targetPane();
    const [shown, wasWorking] = [pane.screen.length, pane.status === "working"];
    await ask(pane, { type: "prompt", message: args[1], streamingBehavior: "steer" });
    // Pi answers just before the turn starts, and the last turn's `done` must not be taken for this one's.
    await until(() => wasWorking || /"agent_start"|"handled"|"success":false/.test(pane.screen.slice(shown)));
    if (args.includes("--wait", 2)) await waitForAgent();
    return { type: "agent_prompted", agent: describe(pane) };
  },
  "agent wait": waitForAgent,
  "agent get": () => ({ type: "agent_info", agent: describe(targetPane()) }),
  // Whether Herdr still lists a named agent whose process has died is unknown, so the host gets the benefit.
  "agent list": () => ({
    type: "agent_list",
    agents: Pane.all()
      .map(describe)
      .filter(({ agent, name }) => agent ?? name),
  }),
  "agent send-keys": sendKeys,
};

// These change only what a user sees.
const cosmetic = /^(rename|focus|report-metadata)$/;

const result = await (commands[`${group} ${verb}`] ?? (cosmetic.test(verb) ? ok : notSimulated))();
process.stdout.write(typeof result === "string" ? result : `${JSON.stringify({ result })}\n`);
