import { join } from "node:path";
import { ownPackageName } from "../../../spec/check-constants.ts";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import type { Diagnostic } from "../../../spec/generated/test-roles-report.ts";
import { isFolder, type Places } from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import { mapStrings } from "../../base/json.ts";
import { inWords } from "../../base/phrases.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { TargetFailure } from "../../rig/target.ts";
import { readPack } from "../../static/packs/find-pack.ts";
import { splitLocation } from "../../static/roles/locations.ts";
import { likeness } from "../ranking/calls.ts";
import { SetUpCopy } from "../set-up/copy.ts";
import { type Member, diagnostic as ofPackage } from "../set-up/member.ts";
import { claimForCopy } from "../set-up/stale-copies.ts";
import { type Started, startTogether } from "../set-up/start-together.ts";
import { type Configured, configuredIn } from "../set-up/user-settings.ts";
import { diagnostic } from "./findings.ts";
import { ofScratchHome, type Surroundings } from "./launch.ts";

/** What `test roles` calls the faults of a set-up that `compat` also finds. */
const ownCodes: Record<string, Partial<Diagnostic>> = {
  "settings-unreadable": { code: "config-invalid" },
  "package-missing": { severity: "warning" },
  "package-fails": { code: "pi-not-started" },
  "tool-conflict": { code: "pi-not-started" },
};

/** Copies the set-up, and starts Pi on it. What stops Pi is reported and left out, so that the rest is still tried. */
export async function load(
  setup: PiSetup,
  places: Places,
  approve: boolean | undefined,
  diagnostics: Diagnostic[],
): Promise<{ copy: SetUpCopy; configured: Configured; loaded?: Surroundings }> {
  claimForCopy(setup);
  const configured = await configuredIn(setup, places, approve || undefined);
  if (!configured.isProjectTrusted) {
    const message = "Pi does not trust this project, so its roles, settings and extensions were left out.";
    const hint = "Pass --approve to run them.";
    diagnostics.push(diagnostic("warning", "project-untrusted", join(places.cwd, ".pi"), message, hint));
  }
  const copy = new SetUpCopy(setup, places, configured.isProjectTrusted);
  // rolecall's own extension changes no child, and its notices would be taken for the host's.
  const members = configured.members
    .filter(({ name }) => name !== ownPackageName)
    .map((member) => copy.takeMember(member));
  // Otherwise Pi would have to start again, once the host had looked for them.
  for (const { path } of members.flatMap(({ host }) => host?.locations ?? [])) {
    const { base, tail } = splitLocation(path);
    if (base !== "cwd" || configured.isProjectTrusted) copy.takeRoles(join(places[base], tail));
  }
  const settings = copy.takeSettings(configured, members);
  const started = await copy.settled(
    async () => lookInto(await startTogether(setup, members, settings)),
    (each) => each.diagnostics.map(({ message }) => message).join("\n"),
  );
  const faults = [
    ...missingOnce(configured.diagnostics),
    ...started.diagnostics.map((found) => withoutBlame(copy.excused(found))),
  ]
    .filter(({ code }) => code !== "project-untrusted")
    .map(({ owners: _, ...found }) => ({ ...found, ...ownCodes[found.code] }));
  diagnostics.push(...mapStrings(faults, (text) => copy.mirror.inUsersTerms(text)));

  // Discovery learns from a host's manual by which key it limits tools.
  for (const tool of started.seen?.tools ?? []) if (likeness(tool) > 0) copy.takeManualOf(tool.path);

  // A host ranks packs by the scope that names them.
  const entriesOf = (scope: Member["origin"]): unknown[] =>
    started.loaded.filter(({ origin }) => origin === scope).map(({ entry, source }) => entry ?? source);
  setup.usersSettings = {
    ...copy.takeSettings(configured, members, entriesOf("project")),
    packages: entriesOf("user"),
    defaultProjectTrust: "always",
  };
  return { copy, configured, loaded: started.seen };
}

async function lookInto(started: Started): Promise<Started & { seen?: Surroundings }> {
  const { session, loaded, diagnostics } = started;
  if (!session) return started;
  try {
    const seen = { ...(await session.probe("names", {})), models: await session.probe("models", {}) };
    // A pack may copy its roles at the user's first message.
    if (loaded.some(({ folder }) => isFolder(folder) && readPack(folder).copied.length > 0))
      await session.parent.listenOnce().catch(() => {
        // The launches, which have the user's models scripted, will show whether a turn can be taken.
      });
    return { ...started, seen };
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    const message = `Pi started, and then an extension broke it. ${error.message}`;
    return {
      ...started,
      diagnostics: [...diagnostics, ofPackage("error", "package-fails", loaded, message)],
    };
  } finally {
    await session.process.stop();
  }
}

/** An extension that needs a credential or the network to load has neither here. */
function withoutBlame(found: CompatDiagnostic): CompatDiagnostic {
  return ofScratchHome.test(found.message)
    ? { ...found, severity: "warning", code: "package-unchecked" }
    : found;
}

/** A set-up from another machine may lack all of its packages. */
function missingOnce(diagnostics: CompatDiagnostic[]): CompatDiagnostic[] {
  const groups = groupBy(diagnostics, (found) => (found.code === "package-missing" ? found.file : found));
  return [...groups.values()].map(([first, ...others]) => {
    const rest = inWords(others.flatMap(({ owners }) => owners));
    return others.length > 0 ? { ...first, message: `${first.message} The same holds for ${rest}.` } : first;
  });
}
