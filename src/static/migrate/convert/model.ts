import {
  modelAliases,
  parentModelWord,
  providerByPrefix,
} from "../../../../spec/dialects/parts/conversion.ts";
import { quoted } from "../../../base/phrases.ts";
import { meantNames } from "../../roles/meaning.ts";
import type { Entry } from "../../roles/outline.ts";
import type { Conversion } from "./conversion.ts";

export const modelKeys = ["model", "modelClass"];

/** A host takes either a model or a class of model. */
export function carryModel(entry: Entry, conversion: Conversion): void {
  const { outline, target, models, isSameHost, fields, lost } = conversion;
  const { names } = meantNames(entry, outline);
  const [name, ...fallbacks] = names;
  if (name === undefined || (name === parentModelWord && !models.has(name))) return;
  if (isSameHost && target.keys.has(entry.key) && !modelAliases.has(name)) {
    fields.set(entry.key, names.map((each) => models.get(each) ?? each).join(", "));
    return;
  }
  if (target.learnt && !target.keys.has("model")) {
    lost.push(
      `The ${entry.key} ${quoted(name)} is left out, as ${target.id} was not seen to act on a role's model.`,
    );
    return;
  }
  const classes = target.keys.get("modelClass")?.values;
  const key = classes ? "modelClass" : "model";
  const chosen = models.get(name) ?? (classes ? classOf(name) : modelOf(name));
  if (chosen === undefined || (classes && !classes.includes(chosen))) {
    lost.push(
      `The ${entry.key} ${quoted(name)} has no equivalent (see --model), so the host's default applies.`,
    );
  } else {
    fields.set(key, chosen);
    const isExact = models.has(name) || chosen.endsWith(name);
    if (!isExact) lost.push(`The model ${quoted(name)} became ${key} ${quoted(chosen)} (see --model).`);
  }
  if (fallbacks.length > 0) lost.push(`Fallback models: ${fallbacks.map(quoted).join(", ")}.`);
}

function modelOf(name: string): string | undefined {
  if (/^[\w.-]+\/[\w.:/@-]+$/.test(name)) return name;
  const provider = Object.entries(providerByPrefix).find(([prefix]) => name.startsWith(prefix))?.[1];
  return provider && /^[\w-]+$/.test(name)
    ? `${provider}/${name}`
    : modelAliases.get(name.toLowerCase())?.model;
}

function classOf(name: string): string | undefined {
  return [...modelAliases].find(([alias]) => name.toLowerCase().includes(alias))?.[1].modelClass;
}
