import type { Places } from "../../base/files/paths.ts";
import { mapStrings } from "../../base/json.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { writtenRoles } from "../../static/packs/role-files.ts";
import { copyHostFiles, copyHostSettings } from "./host-files.ts";
import type { Member } from "./member.ts";
import type { Keyed } from "./name-diagnostics.ts";
import { startTogether } from "./start-together.ts";
import { type Survey, survey } from "./survey.ts";
import type { Configured } from "./user-settings.ts";

export interface SurveyedOrder {
  loaded: Member[];
  /** Absent if Pi did not start. */
  survey?: Survey;
  diagnostics: Keyed[];
}

/** The given order and its reverse, side by side. Scratch paths in both are those of `setup`. */
export async function surveyBothOrders(
  setup: PiSetup,
  members: Member[],
  configured: Configured,
  folders?: Places,
): Promise<SurveyedOrder[]> {
  async function surveyOrder(own: PiSetup, order: Member[]): Promise<SurveyedOrder> {
    if (folders) copyHostFiles(order, folders, own.scratch);
    const settings = { ...configured.loose, ...copyHostSettings(order, configured, own.scratch) };
    const usersOwn = writtenRoles(own.scratch);
    const { session, loaded, diagnostics } = await startTogether(own, order, settings);
    const seen = session && (await survey(session, loaded, own.scratch, usersOwn));
    await session?.process.stop();
    // A package that stops Pi is reported once, although its last words may differ.
    const failures = diagnostics.map((found) =>
      found.code === "package-fails" ? { ...found, key: "start" } : found,
    );
    const all = [...failures, ...(seen?.diagnostics ?? [])];
    return {
      loaded,
      survey: seen,
      diagnostics: mapStrings(all, (text) => text.replaceAll(own.scratch.root, setup.scratch.root)),
    };
  }

  if (members.length < 2) return members.length === 0 ? [] : [await surveyOrder(setup, members)];
  const second = await PiSetup.create(setup.options);
  try {
    return await Promise.all([surveyOrder(setup, members), surveyOrder(second, members.toReversed())]);
  } finally {
    await second.close();
  }
}
