import type { LaunchPart } from "../../../../spec/generated/test-report.ts";
import { namedHost } from "../../../base/descriptions/named-host.ts";
import { inWords, listed, quoted } from "../../../base/phrases.ts";
import { namesOwnedBy } from "../../../rig/owned-names.ts";
import { readingOn } from "../../../static/packs/pack-roles.ts";
import { stemOf } from "../../../static/roles/check-role.ts";
import { readerOf } from "../../../static/roles/dialects/reader.ts";
import { judgeRole } from "../../../static/roles/judge-role.ts";
import { launchRecipeOf } from "../../host/delegate.ts";
import { hintFor } from "../../own-roles/findings.ts";
import { launch, type Outcome } from "../../own-roles/launch.ts";
import { ofFile, type RoleToLaunch } from "../../own-roles/roles-to-launch.ts";
import type { BesideHost } from "./beside-host.ts";
import { isReference } from "./choose-hosts.ts";
import { withoutPlaceholders } from "./outside-needs.ts";

export interface Launched {
  role: RoleToLaunch;
  child?: Outcome["gets"];
  faults: Partial<Record<LaunchPart, string>>;
  /** What was not shown, where the cause may not be the pack's. */
  gaps: Launched["faults"];
  /** The call never reached the host's tool. */
  wasBlocked?: boolean;
}

/** Launches the role of one file, and judges its child. */
export async function launchRole(
  { driver, installed, found, under, models }: BesideHost,
  file: string,
): Promise<Launched> {
  const { tool } = launchRecipeOf(driver);
  const role = ofFile(file);
  const reading = found.described && readingOn(file, readerOf(found.described));
  const session = await driver.session();
  const names = await session.probe("names", {});
  const launchAs = (name: string): Promise<Outcome> =>
    launch(driver, { ...role, name }, { ...names, models });
  const callsBefore = await session.probe("allowedCalls", { tool });
  let outcome = await launchAs(reading?.name ?? role.name);
  // Hosts differ in what they call a role.
  for (const name of reading ? [] : otherNames(role, file)) if (!outcome.gets) outcome = await launchAs(name);

  const { gets, reason = "", doubt, blocked = [] } = outcome;
  const child = gets && withoutPlaceholders(gets, names.tools);
  const its = quoted(role.name);
  const hasAllPeers = under.absentPeers.length === 0;
  const supplier = hasAllPeers
    ? "If another package supplies that, give it with --with."
    : `It may come from ${inWords(under.absentPeers)}: give that with --with.`;
  if (child) {
    const host = found.hostPackage.name;
    if (reason) under.notes.add(`${its} starts on ${host} only in the background.`);
    if (blocked.length > 0)
      under.notes.add(`${host} offers the child of ${its} ${listed(blocked)}, but a call did not run.`);
    // A pack's report names a model without its provider.
    const model = models.find(({ provider, id }) => `${provider}/${id}` === child.model)?.id ?? child.model;
    const launched: Launched = {
      role,
      child: { ...child, model },
      faults: {},
      gaps: doubt ? { tools: `${its}: ${doubt}` } : {},
    };
    const packTools = namesOwnedBy(installed, names).tools.map(({ name }) => name);
    for (const difference of judgeRole(role, child)) {
      const { part, code, severity, message, names: lacking } = difference;
      const isSupplied = lacking.every((skill) =>
        names.commands.some(({ name }) => name === `skill:${skill}`),
      );
      // Pi and the pack are all that a user is sure to have.
      const isSure = (tool: string): boolean =>
        packTools.includes(tool) || child.builtInTools?.includes(tool) === true;
      const isPacksOwn = lacking.every((tool) => packTools.includes(tool));
      if (code === "skill-missing")
        launched[hasAllPeers || isSupplied ? "faults" : "gaps"].skills =
          `${message} ${isSupplied ? "Pi has that skill, but this host does not pass it on." : supplier}`;
      else if (code === "tools-unprovided") launched.gaps.tools ??= `${message} ${supplier}`;
      else if (severity === "error" || part === "model" || (code === "tools-missing" && lacking.some(isSure)))
        launched.faults[part] = [
          launched.faults[part] ?? [],
          isPacksOwn ? message.replace("did not get", "did not get the pack's own") : message,
        ]
          .flat()
          .join(" ");
      else under.notes.add(`On ${host}: ${message} ${hintFor(difference, found.host) ?? ""}`.trim());
    }
    return launched;
  }
  if (reading?.isHidden || role.isOff) return { role, faults: {}, gaps: {} };

  const lack = /tools were unavailable: .*?\.(?=\s|$)|names the skill .*/.exec(reason)?.[0];
  const why = lack ? `The host says: ${lack} ${supplier}` : reason;
  // The scratch project has none of a user's folders, and the reference knows a model only by its whole name.
  const isOurs =
    reading?.frontmatter?.fields.has("cwd") ||
    (isReference(found) && role.models.some((name) => !name.includes("/")));
  if (doubt || isOurs || (lack && !hasAllPeers))
    return { role, faults: {}, gaps: { launch: `${its} could not be tried. ${why || doubt}` } };
  const wasBlocked =
    session.process.isRunning && (await session.probe("allowedCalls", { tool })) === callsBefore;
  return { role, faults: { launch: `${its} does not start. ${why}` }, gaps: {}, wasBlocked };
}

/** Its file's name, and the one that pi-subagents and its forks make of a `package` key. */
function otherNames({ name }: RoleToLaunch, file: string): string[] {
  const prefixed = readingOn(file, readerOf(namedHost("pi-subagents")))?.name ?? name;
  return [...new Set([stemOf(file), prefixed])].filter((each) => each !== name);
}
