import type { SeenChild } from "../../../../spec/generated/operations.ts";
import { namedHost } from "../../../base/descriptions/named-host.ts";
import { inWords, listed, quoted } from "../../../base/phrases.ts";
import { namesOwnedBy } from "../../../rig/owned-names.ts";
import { readingOn } from "../../../static/packs/pack-roles.ts";
import { stemOf } from "../../../static/roles/check-role.ts";
import { readerOf } from "../../../static/roles/dialects/reader.ts";
import { launchRecipeOf } from "../../host/delegate.ts";
import { launch, type Outcome } from "../../own-roles/launch.ts";
import { ofFile, type Subject } from "../../own-roles/subjects.ts";
import type { BesideHost } from "./beside-host.ts";
import { isReference } from "./choose-hosts.ts";
import { type Faults, judgeChild, otherToolsOf } from "./judge-child.ts";

export interface Launched {
  role: Subject;
  child?: SeenChild;
  faults: Faults;
  /** What was not shown, where the cause may not be the pack's. */
  gap?: string;
  /** The call never reached the host's tool. */
  wasBlocked?: boolean;
}

/** Launches the role of one file, and judges its child. */
export async function launchRole(
  { driver, installed, found, under }: BesideHost,
  file: string,
): Promise<Launched> {
  const { tool, controlTools = [] } = launchRecipeOf(driver);
  const role = ofFile(file);
  const reading = found.described && readingOn(file, readerOf(found.described));
  const session = await driver.session();
  const names = await session.probe("names", {});
  const parentTools = names.tools.map(({ name }) => name);
  const launchAs = (name: string): Promise<Outcome> => launch(driver, { ...role, name }, parentTools);
  const callsBefore = await session.probe("allowedCalls", { tool });
  let outcome = await launchAs(reading?.name ?? role.name);
  // Hosts differ in what they call a role.
  for (const name of reading ? [] : otherNames(role, file))
    if (!outcome.child) outcome = await launchAs(name);

  const { child, reason = "", isUnproved, blocked = [] } = outcome;
  const its = quoted(role.name);
  const hasAllPeers = under.absentPeers.length === 0;
  const supplier = hasAllPeers
    ? "If another package supplies that, give it with --with."
    : `It may come from ${inWords(under.absentPeers)}: give that with --with.`;
  if (child) {
    if (reason) under.notes.add(`${its} starts on ${found.hostPackage.name} only in the background.`);
    const packTools = namesOwnedBy(installed, names).tools.map(({ name }) => name);
    const had = [...child.tools, ...parentTools, ...controlTools];
    const unmet = otherToolsOf(role).filter((name) => !had.includes(name));
    if (unmet.length > 0)
      under.notes.add(
        `${its} lists ${listed(unmet)}, which no package here has, so its child ran without. ${supplier}`,
      );
    if (blocked.length > 0)
      under.notes.add(
        `${found.hostPackage.name} offers the child of ${its} ${listed(blocked)}, but a call did not run.`,
      );
    const tools = child.tools.filter((tool) => !blocked.includes(tool));
    const { skills, ...faults } = judgeChild(role, { ...child, tools }, packTools);
    if (!skills) return { role, child, faults };
    const isSupplied = role.skills?.every((skill) =>
      names.commands.some(({ name }) => name === `skill:${skill}`),
    );
    const lack = `${skills} ${isSupplied ? "Pi has that skill, but this host does not pass it on." : supplier}`;
    return hasAllPeers || isSupplied
      ? { role, child, faults: { ...faults, skills: lack } }
      : { role, child, faults, gap: lack };
  }
  // Its author has turned it off.
  if (reading?.isHidden) return { role, faults: {} };

  const lack = /tools were unavailable: .*?\.(?=\s|$)|names the skill .*/.exec(reason)?.[0];
  const why = lack ? `The host says: ${lack} ${supplier}` : reason;
  // The scratch project has none of a user's folders, and the reference knows a model only by its whole name.
  const isOurs =
    reading?.frontmatter?.fields.has("cwd") ||
    (isReference(found) && role.models.some((name) => !name.includes("/")));
  if (isUnproved || isOurs || (lack && !hasAllPeers))
    return { role, faults: {}, gap: `${its} could not be tried. ${why}` };
  const wasBlocked =
    session.process.isRunning && (await session.probe("allowedCalls", { tool })) === callsBefore;
  return { role, faults: { launch: `${its} does not start. ${why}` }, wasBlocked };
}

/** Its file's name, and the one that pi-subagents and its forks make of a `package` key. */
function otherNames({ name }: Subject, file: string): string[] {
  const prefixed = readingOn(file, readerOf(namedHost("pi-subagents")))?.name ?? name;
  return [...new Set([stemOf(file), prefixed])].filter((each) => each !== name);
}
