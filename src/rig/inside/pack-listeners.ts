import { pathToFileURL } from "node:url";
import type { EventBus } from "@earendil-works/pi-coding-agent";
import type { PackListener, SeenRequests } from "../../../spec/generated/operations.ts";
import { discoveryApiVersion, discoveryChannel } from "../../../spec/profiles/role-packs/protocol.ts";
import { messageOf } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";

interface Request {
  apiVersion?: unknown;
  register(value: unknown): unknown;
}

/** Plays a case's pack on Pi's real event bus, and notes what the host sends it. Returns the unsubscribe. */
export function playPack(events: EventBus, pack: PackListener, seen: SeenRequests): () => void {
  function registerAll(request: Request): void {
    const { register } = request;
    for (const given of pack.register) {
      const value = isObject(given) && typeof given.url === "string" ? pathToFileURL(given.url) : given;
      try {
        seen.returned.push(typeof (pack.listener === "detached" ? register(value) : request.register(value)));
      } catch (error) {
        seen.threw.push(messageOf(error) || "an empty error");
      }
    }
  }

  function fail(): never {
    throw new Error(`The listener of ${pack.name} fails on purpose.`);
  }

  const listeners: Record<PackListener["listener"], (request: Request) => unknown> = {
    plain: registerAll,
    detached: registerAll,
    async: async (request) => {
      registerAll(request);
      await Promise.resolve();
    },
    "after-await": async (request) => {
      await Promise.resolve();
      registerAll(request);
    },
    timer: (request) => setTimeout(() => registerAll(request), 0),
    "throws-before": fail,
    "throws-after": (request) => {
      registerAll(request);
      fail();
    },
  };

  return events.on(discoveryChannel, (data) => {
    const request = data as Request | undefined;
    seen.apiVersions.push(request?.apiVersion ?? null);
    return request?.apiVersion === discoveryApiVersion ? listeners[pack.listener](request) : undefined;
  });
}
