import { type JsonObject, mapStrings } from "../../base/json.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { writtenRoles } from "../../static/packs/role-files.ts";
import type { SetUpCopy } from "../set-up/copy.ts";
import type { Member } from "../set-up/member.ts";
import { startTogether } from "../set-up/start-together.ts";
import type { Configured } from "../set-up/user-settings.ts";
import { takeHostFiles } from "./host-files.ts";
import type { Keyed } from "./name-diagnostics.ts";
import { type Survey, survey } from "./survey.ts";

export interface SurveyedOrder {
  loaded: Member[];
  /** Absent if Pi did not start. */
  survey?: Survey;
  diagnostics: Keyed[];
}

/** The given order and its reverse. Scratch paths in both are those of `setup`. */
export async function surveyBothOrders(
  setup: PiSetup,
  members: Member[],
  configured: Configured,
  copy?: SetUpCopy,
): Promise<SurveyedOrder[]> {
  async function surveyOrder(own: PiSetup, order: Member[], into?: SetUpCopy): Promise<SurveyedOrder> {
    if (into) takeHostFiles(into, order, into.places);
    const settings = into?.takeSettings(configured, order) ?? {};
    const once = (): Promise<SurveyedOrder> => surveyOnce(own, order, settings, into);
    const surveyed = await (into?.settled(once, ({ diagnostics }) =>
      diagnostics.map(({ message }) => message).join("\n"),
    ) ?? once());
    const fair = surveyed.diagnostics.map((found) => into?.excused(found) ?? found);
    return {
      ...surveyed,
      diagnostics: mapStrings(fair, (text) => text.replaceAll(own.scratch.root, setup.scratch.root)),
    };
  }

  if (members.length < 2) return members.length === 0 ? [] : [await surveyOrder(setup, members, copy)];
  const second = await PiSetup.create(setup.options);
  try {
    const first = surveyOrder(setup, members, copy);
    // Both load the packages of the first copy, which is complete only after its survey.
    if (copy) await first;
    return await Promise.all([first, surveyOrder(second, members.toReversed(), copy?.again(second))]);
  } finally {
    await second.close();
  }
}

async function surveyOnce(
  own: PiSetup,
  order: Member[],
  settings: JsonObject,
  copy?: SetUpCopy,
): Promise<SurveyedOrder> {
  const usersOwn = writtenRoles(own.scratch).filter((file) => copy?.has(file));
  const { session, loaded, diagnostics } = await startTogether(own, order, settings);
  const seen = session && (await survey(session, loaded, own.scratch, usersOwn));
  await session?.process.stop();
  // A package that stops Pi is reported once, although its last words may differ.
  const failures = diagnostics.map((found) =>
    found.code === "package-fails" ? { ...found, key: "start" } : found,
  );
  return { loaded, survey: seen, diagnostics: [...failures, ...(seen?.diagnostics ?? [])] };
}
