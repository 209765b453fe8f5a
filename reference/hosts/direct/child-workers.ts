import {
  DefaultPackageManager,
  type ExtensionAPI,
  type ExtensionContext,
  getAgentDir,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { messageOf } from "../../catalog/role.ts";
import type { StartWorker } from "../../direct-tasks/worker.ts";
import type { Route } from "../../generated/direct-host-settings.ts";
import type { ChildOptions } from "../../launcher/child-options.ts";
import { ChildPi } from "../../launcher/child-pi.ts";
import type { Role } from "../../strict-roles/role.ts";
import { childOptionsFor } from "./resources.ts";

const rehearsalMs = 120_000;

/** Makes each worker a child Pi. */
export class ChildWorkers {
  private readonly pi: ExtensionAPI;
  private readonly context: ExtensionContext;
  private readonly rehearsed = new Set<string>();

  constructor(pi: ExtensionAPI, context: ExtensionContext) {
    this.pi = pi;
    this.context = context;
  }

  async prepare(role: Role, route: Partial<Route>): Promise<StartWorker> {
    const options = childOptionsFor(this.pi, this.context, role, route);
    const key = JSON.stringify(options);
    if (role.extensions.length > 0 && !this.rehearsed.has(key)) {
      await requirePackages(role, options);
      await rehearse(role, options);
      this.rehearsed.add(key);
    }
    return ({ message, sessionFile, onActivity }) => {
      const child = new ChildPi({ ...options, sessionFile });
      child.on("record", onActivity);
      return { pid: child.pid, turn: child.run(message), stop: () => child.stop() };
    };
  }
}

/** Installs them as the child would. A child skips in silence one that it cannot get, as when it is offline. */
async function requirePackages(
  { name, extensions }: Role,
  { cwd, trustsProject }: ChildOptions,
): Promise<void> {
  const agentDir = getAgentDir();
  const settingsManager = SettingsManager.create(cwd, agentDir, { projectTrusted: trustsProject });
  const manager = new DefaultPackageManager({ cwd, agentDir, settingsManager });
  for (const source of extensions.filter((each) => /^(?!builtin:|file:)[a-z]{2,}:/.test(each))) {
    const refusal = (cause: string): Error =>
      new Error(`Role "${name}" names the extension ${source}, ${cause}`);
    const found = await manager.resolveExtensionSources([source], { temporary: true }).catch((error) => {
      throw refusal(`which cannot be installed: ${messageOf(error)}`);
    });
    if (found.extensions.length === 0)
      throw refusal("which holds no extension, or cannot be installed while Pi is offline.");
  }
}

/** Only a child can tell whether extensions load and bring their tools and models, so one starts without a task. */
async function rehearse({ name, extensions }: Role, options: ChildOptions): Promise<void> {
  const child = new ChildPi(options);
  let timer: NodeJS.Timeout | undefined;
  const problem = await new Promise<string | undefined>((resolve) => {
    timer = setTimeout(resolve, rehearsalMs, `Pi had not loaded them after ${rehearsalMs / 1000} s.`);
    child.on(
      "record",
      ({ type, command }) => type === "response" && command === "get_state" && resolve(undefined),
    );
    child.exited.then((how) => resolve(`Pi ${how}. ${child.lastErrorOutput}`));
    child.send({ type: "get_state" });
  });
  clearTimeout(timer);
  await child.stop();
  if (problem) throw new Error(`Role "${name}" cannot start with ${extensions.join(", ")}: ${problem}`);
}
