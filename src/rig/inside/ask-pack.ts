import { setTimeout as delay } from "node:timers/promises";
import type { EventBus } from "@earendil-works/pi-coding-agent";
import type { Answers } from "../../../spec/generated/operations.ts";
import { discoveryChannel } from "../../../spec/profiles/role-packs/protocol.ts";
import type { DiscoveryQuestion } from "./probe-protocol.ts";

// Long enough to tell "registers late" from "never registers" after a file read or a short timer.
const lateWindowMs = 100;

/** Emits one discovery request as a host would, but keeps `register` open to see late calls. */
export async function askPack(
  events: EventBus,
  { apiVersion, waitForLate }: DiscoveryQuestion,
): Promise<Answers> {
  const registrations: Answers["registrations"] = [];
  let late = false;
  events.emit(discoveryChannel, {
    ...(apiVersion !== undefined && { apiVersion }),
    register(value: unknown): void {
      registrations.push({ value: String(value), type: value instanceof URL ? "URL" : typeof value, late });
    },
  });
  late = true;
  await delay(waitForLate ? lateWindowMs : 0);
  return { registrations, errors: [] };
}
