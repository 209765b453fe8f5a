import type { MigratedFile, MigrateReport } from "../../../spec/generated/migrate-report.ts";
import { upgrades } from "../../../spec/upgrades.ts";
import { messageOf, UsageError } from "../../base/errors.ts";
import { isFolder, isPresent, type Places, resolveTyped, selfAndAncestors } from "../../base/files/paths.ts";
import { isAgentFolder } from "../../base/installed/set-up.ts";
import { quoted } from "../../base/phrases.ts";
import { newRun } from "../check/kind.ts";
import { unifiedDiff } from "../check/save-repair.ts";
import { applyRewrite } from "./apply.ts";
import { planArtifacts } from "./artifacts/plan-artifacts.ts";
import { planDirect } from "./direct/plan-direct.ts";
import type { ChooseAccess } from "./direct/requests.ts";
import { toldAccess } from "./direct/told-access.ts";
import { Plan, type Rewrite } from "./plan.ts";
import { planRolePacks } from "./role-packs/plan-role-packs.ts";
import { type Survey, survey } from "./survey.ts";

export interface MigrateOptions extends Partial<Places> {
  /** A file, or a folder such as a project or Pi's agent folder. */
  path: string;
  /** Makes only this host's upgrade, and takes files in no known place for its own. */
  host?: string;
  /** Without it, nothing is changed. */
  write?: boolean;
  /** As `--access` takes them: `read` or `write`, alone or after `NAME=`. */
  access?: string[];
  /** Asked for each other direct task that lacks `access`. A task without an answer is left as a decision. */
  chooseAccess?: ChooseAccess;
}

/** Upgrades a host's files. It runs none of their code. Wrong usage throws a `UsageError`. */
export async function migrate(options: MigrateOptions): Promise<MigrateReport> {
  const root = resolveTyped(options.cwd ?? ".", options.path, options.home);
  if (options.path === "" || !isPresent(root))
    throw new UsageError(`${options.path || "An empty path"} does not exist.`);
  const hostNames = Object.values(upgrades).map(({ host }) => host);
  if (options.host !== undefined && !hostNames.includes(options.host))
    throw new UsageError(
      `There is no upgrade for ${quoted(options.host)}. --host takes: ${hostNames.join(", ")}.`,
    );

  const told = toldAccess(options.access);

  const agentDir = options.agentDir ?? selfAndAncestors(root).find(isAgentFolder);
  const plan = new Plan(await newRun({ cwd: options.cwd, home: options.home, agentDir }));
  const found = survey(root, hostNames);
  found.files = found.files.filter((path) => !plan.run.settings.isIgnored(path));
  // The walk gives a folder only where it could not list it.
  for (const folder of found.files.filter(isFolder))
    plan.say("decision", folder, "This folder cannot be read.");
  const planners: Record<keyof typeof upgrades, (files: Survey) => Promise<void> | void> = {
    direct: (files) => planDirect(files, plan, told, options.chooseAccess),
    rolePacks: (files) => planRolePacks(files, plan),
    artifacts: (files) => planArtifacts(files, plan),
  };
  for (const name of Object.keys(planners) as (keyof typeof upgrades)[]) {
    const isHostNamed = options.host === upgrades[name].host;
    if (isHostNamed || options.host === undefined) await planners[name]({ ...found, isHostNamed });
  }

  const changes = [...plan.rewrites].map(([path, rewrite]) => carryOut(path, rewrite, plan, options.write));
  const items = plan.items.toSorted(
    (left, right) => Number(left.file > right.file) - Number(left.file < right.file),
  );
  const summary = {
    files: found.files.length,
    changes: changes.length,
    written: changes.filter(({ written }) => written).length,
    decisions: items.filter(({ kind }) => kind === "decision").length,
  };
  return { version: 1, changes, items, summary };
}

function carryOut(path: string, rewrite: Rewrite, plan: Plan, shouldWrite = false): MigratedFile {
  const file = plan.shown(path);
  const change = { file, diff: unifiedDiff(file, rewrite.before ?? "", rewrite.after), written: false };
  if (!shouldWrite) return change;
  try {
    const backup = applyRewrite(path, rewrite);
    return { ...change, written: true, ...(backup && { backup: plan.shown(backup) }) };
  } catch (error) {
    plan.say("decision", path, `It was not written, and is as it was: ${messageOf(error)}`);
    return change;
  }
}
