import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import { groupBy } from "../../base/group-by.ts";
import { owns } from "../../base/installed/pi-package.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { TargetFailure } from "../../rig/target.ts";
import { missingInChild, type PackView, packViewOf } from "../packs/pack-view.ts";
import type { SetUpCopy } from "../set-up/copy.ts";
import { diagnostic, type Member } from "../set-up/member.ts";
import { startTogether } from "../set-up/start-together.ts";
import type { Configured } from "../set-up/user-settings.ts";
import type { Survey } from "./survey.ts";

interface Parent {
  host: Member;
  loaded: Member[];
  survey: Survey;
  configured: Configured;
  copy?: SetUpCopy;
  /** What Pi would load with this agent folder in place of the user's. */
  configuredWith(agentDir: string): Promise<Configured>;
}

/** Starts a Pi as the host starts a child, and reports what it cannot reach of each pack. */
export async function childScopeDiagnostics(
  setup: PiSetup,
  { host, loaded, survey, configured, copy, configuredWith }: Parent,
): Promise<CompatDiagnostic[]> {
  const registered = survey.packRoles.filter(({ way }) => way === "event");
  if (registered.length === 0) return [];
  const { childEnv, childAgentDir } = host.host?.launch ?? {};
  const replacement = copy && childAgentDir ? join(copy.places.cwd, childAgentDir) : undefined;
  const isReplaced = replacement !== undefined && existsSync(replacement);
  const ofChild = isReplaced ? await configuredWith(replacement) : configured;
  const members = isReplaced
    ? ofChild.members.map((member) => copy?.takeMember(member) ?? member)
    : loaded.filter(({ origin }) => origin !== "parent-only");

  const child = await startTogether(setup, members, copy?.takeSettings(ofChild, members) ?? {}, childEnv);
  const failures = child.diagnostics.map((found) => ({
    ...found,
    message: `In a child of ${host.name}: ${found.message}`,
  }));
  const view = await viewOf(child.session);

  const unresolved = [...groupBy(registered, ({ owner }) => owner)].flatMap(([pack, roles]) => {
    const roleFiles = roles.map(({ file }) => file);
    const missing = missingInChild(
      { roleFiles, skills: survey.skills.filter(({ path }) => owns(pack, path)) },
      view,
    );
    if (missing.length === 0) return [];
    const isInstalled = members.some(({ name }) => name === pack.name);
    const [cause, hint] = isInstalled
      ? [
          "",
          "Install whatever ships those skills in the same settings, and keep the pack active in children.",
        ]
      : pack.origin === "parent-only"
        ? [" The parent loads the pack with -e, which is not passed on.", "Install the pack with pi install."]
        : [
            ` ${replacement} replaces the user's agent folder in a child, and its settings lack the pack.`,
            "Add the pack to the settings in that folder, or remove the folder.",
          ];
    const message = `A child of ${host.name} cannot resolve ${missing.join(", ")} of ${pack.name}.${cause}`;
    return [{ ...diagnostic("error", "child-cannot-resolve", [pack], message), hint }];
  });
  return [...failures, ...unresolved];
}

/** A child that does not start, or breaks when asked, resolves nothing. */
async function viewOf(session: PiSession | undefined): Promise<PackView> {
  try {
    if (session) return await packViewOf(session);
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
  } finally {
    await session?.process.stop();
  }
  return { roleFiles: [], skills: [] };
}
