// What a parent does with the ids that a host has told it: ask for a result, or send a child a further message.
import { namesOwnedBy } from "../../rig/owned-names.ts";
import type { Call } from "../../rig/parent.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { idCalls } from "../ranking/calls.ts";
import { callOf } from "../ranking/recipes.ts";
import type { Driver } from "./driver.ts";

const maxIds = 4;
const maxTools = 2;

const purposes = {
  fetch: { named: /result|status|output/i, task: undefined },
  "follow-up": { named: /resume|continue|follow|respond|steer|send/i, task: "Mind the tides too." },
};

/** Each likely tool with each word that looks like an id. A host refuses the wrong ones, which does no harm. */
export async function callsById(
  driver: Driver,
  session: PiSession,
  purpose: keyof typeof purposes,
  heard: string,
): Promise<Call[]> {
  const { named, task } = purposes[purpose];
  const { tools } = namesOwnedBy(driver.hostPackage, await session.probe("names", {}));
  const ids = new Set(heard.match(/(?<![\w/-])(?!ticket|check)(?=[\w-]*\d)[\w-]{6,}(?![\w/-])/g));
  return idCalls(tools, named, task !== undefined)
    .slice(0, maxTools)
    .flatMap((template) => [...ids].slice(0, maxIds).map((id) => callOf(template, { id, task })));
}
