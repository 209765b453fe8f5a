import { join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { readSource } from "../../base/diagnostics/source.ts";
import { isObject } from "../../base/json.ts";
import { atPointer } from "../../base/json-pointer.ts";
import type { ModelInPi } from "../../rig/inside/probe-protocol.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";

/** Only names and abilities are taken: no address, key or header. */
export function usersModels(agentDir: string): ModelInPi[] {
  const providers = atPointer(
    parseJsonc(readSource(join(agentDir, "models.json")).text ?? "{}"),
    "/providers",
  );
  return Object.entries(isObject(providers) ? providers : {}).flatMap(([provider, value]) =>
    [atPointer(value, "/models") ?? []]
      .flat()
      .filter(isObject)
      // No child can run on a model for images, or on a classifier.
      .filter(({ type = "chat" }) => type === "chat")
      .map(({ id, reasoning, thinkingLevelMap }) => ({
        provider,
        id: String(id),
        reasoning: reasoning === true,
        thinkingLevelMap: isObject(thinkingLevelMap)
          ? (thinkingLevelMap as ModelInPi["thinkingLevelMap"])
          : undefined,
      })),
  );
}

/** A provider that an extension registers comes before models.json, and would get the child's request. */
export function displaceExtensionProviders(setup: PiSetup, providers: string[]): void {
  const file = join(setup.scratch.root, "stand-ins.js");
  const code = `export default function (pi) {
  const displace = () => ${JSON.stringify(providers)}.forEach((name) => pi.unregisterProvider(name));
  displace();
  pi.on("session_start", displace);
}
`;
  setup.scratch.write(file, code, "kept");
  setup.usersSettings = {
    ...setup.usersSettings,
    packages: [setup.usersSettings?.packages ?? [], file].flat(),
  };
}
