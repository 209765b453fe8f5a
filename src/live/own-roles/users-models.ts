import { join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { readSource } from "../../base/diagnostics/source.ts";
import { isObject } from "../../base/json.ts";
import { atPointer } from "../../base/json-pointer.ts";
import type { ModelInPi } from "../../rig/inside/probe-protocol.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";

/** The user's own models, and those of the lists that Pi has fetched. */
export function usersModels(agentDir: string): Record<"own" | "fetched", ModelInPi[]> {
  const read = (name: string): unknown => parseJsonc(readSource(join(agentDir, name)).text ?? "{}");
  return {
    own: modelsOf(atPointer(read("models.json"), "/providers")),
    fetched: modelsOf(read("models-store.json")),
  };
}

/** Only names and abilities are taken: no address, key or header. */
function modelsOf(providers: unknown): ModelInPi[] {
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
  // Pi would load its compiler for a `.js` file.
  const file = join(setup.scratch.root, "users-models.mjs");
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
