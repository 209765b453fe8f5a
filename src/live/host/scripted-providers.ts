// Has the scripted model answer under the names of real ones, so that a host resolves them as it does for the user.
import { join } from "node:path";
import { thinkingLevels } from "../../../spec/profiles/catalog/vocabulary.ts";
import { groupBy } from "../../base/group-by.ts";
import type { JsonObject } from "../../base/json.ts";
import { atPointer } from "../../base/json-pointer.ts";
import type { ModelInPi } from "../../rig/inside/probe-protocol.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { scriptedProvider } from "../../rig/scripted-model.ts";

/**
 * Scripts each provider that the set-up defines or names, and returns their models.
 * With all of Pi's, a name without a provider would be ambiguous, which it is not for a user who has a few.
 */
export function scriptProviders(
  setup: PiSetup,
  known: ModelInPi[],
  own: ModelInPi[],
  named: string[],
): ModelInPi[] {
  const byProvider = groupBy([...known, ...own], ({ provider }) => provider);
  const chosen = new Set(own.map(({ provider }) => provider));
  const plain = (name: string): string => name.toLowerCase().replace(/[._]/g, "-");
  const prefixOf = (name: string): string | undefined =>
    [...byProvider.keys()].find((provider) => plain(name).startsWith(`${plain(provider)}/`));
  for (const name of named) chosen.add(prefixOf(name) ?? scriptedProvider);
  for (const name of named.filter((each) => !prefixOf(each))) {
    const id = plain(name).replace(/:\w+$/, "");
    const offering = (matches: (each: string) => boolean): [string, ModelInPi[]][] =>
      [...byProvider].filter(([, models]) => models.some((model) => matches(plain(model.id))));
    const exact = offering((each) => each === id);
    const providers = exact.length > 0 ? exact : offering((each) => each.includes(id));
    // A model's maker lists fewer models than those who resell it.
    const [maker] = providers.sort(([, left], [, right]) => left.length - right.length);
    if (maker && !providers.some(([provider]) => chosen.has(provider))) chosen.add(maker[0]);
  }
  chosen.delete(scriptedProvider);

  const scripted = atPointer(setup.model.configuration(), `/providers/${scriptedProvider}`) as JsonObject;
  const providers = [...chosen].map((provider) => {
    const models = new Map(
      byProvider.get(provider)?.map((model) => [model.id, scriptedLike(model, scripted)]),
    );
    return [provider, { ...scripted, models: [...models.values()] }];
  });
  const configuration = { providers: { [scriptedProvider]: scripted, ...Object.fromEntries(providers) } };
  setup.scratch.write(join(setup.scratch.agentDir, "models.json"), JSON.stringify(configuration), "kept");
  return [...chosen].flatMap((provider) => byProvider.get(provider) ?? []);
}

/** The thinking levels that Pi lets a model have. Without one, those of the scripted model. */
export function levelsOf(
  { reasoning, thinkingLevelMap = {} }: Partial<ModelInPi> = { reasoning: true },
): string[] {
  const has = (level: string): boolean =>
    /^(xhigh|max)$/.test(level)
      ? typeof thinkingLevelMap[level] === "string"
      : thinkingLevelMap[level] !== null;
  return reasoning ? thinkingLevels.filter(has) : ["off"];
}

function scriptedLike(
  { id, name, reasoning, thinkingLevelMap = {} }: ModelInPi,
  { api, baseUrl }: JsonObject,
): object {
  // It has the real model's levels, and sends each under Pi's own name.
  const levels = Object.entries(thinkingLevelMap).map(([level, word]) => [
    level,
    word === null ? null : level,
  ]);
  return {
    id,
    name,
    api,
    baseUrl,
    reasoning,
    contextWindow: 1e9,
    thinkingLevelMap: Object.fromEntries(levels),
    compat: { supportsReasoningEffort: true, thinkingFormat: "openai" },
  };
}
