import { discoveryApiVersion, discoveryChannel } from "../../spec/profiles/role-packs/protocol.ts";
import type { DiscoveryRequest } from "../generated/discovery-request.ts";

/** Asks the packs for their paths. Only what they register before `emit` returns counts. */
export function askPacks(emit: (channel: string, request: DiscoveryRequest) => void): unknown[] {
  const registered: unknown[] = [];
  emit(discoveryChannel, {
    apiVersion: discoveryApiVersion,
    register(path: unknown): void {
      registered.push(path);
    },
  });
  return [...registered];
}
