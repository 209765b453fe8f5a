import { parentModelWord } from "../../../../spec/dialects/parts/conversion.ts";
import type { Unplaced } from "../../../base/diagnostics/finding.ts";
import type { Model } from "../../../base/installed/models.ts";
import type { Surroundings } from "../../../base/installed/surroundings.ts";
import { once, oncePer } from "../../../base/once.ts";
import { quoted } from "../../../base/phrases.ts";
import { didYouMean, isPlainSlip } from "../../../base/suggest.ts";
import { habitsOf, type Reader } from "../dialects/reader.ts";
import { levelSuffix } from "../meant-role.ts";
import { likeness } from "../model-likeness.ts";
import { notInstalled } from "./not-checked.ts";

const listHint = '"pi --list-models" shows the names, to be written as "provider/id".';

/** A model that the set-up does not have. Only on hosts whose look-up is known. */
export function unknownModel(
  written: string,
  role: string,
  reader: Reader,
  surroundings: Surroundings,
): Unplaced | undefined {
  const { findsModels } = habitsOf(reader);
  const name = written.trim().toLowerCase();
  if (!findsModels || name === "" || name === parentModelWord) return undefined;
  const models = surroundings.models();
  const [provider = "", id] = name.split(/\/(.*)/);
  if (finders(models)[findsModels](name)) {
    if (findsModels === "by-part" && !finders(models).asMeant(name))
      return {
        code: "unknown-model",
        cause: `No chat model that Pi or this set-up lists is named ${quoted(written)}, but another has the same words.`,
        effect: `run ${quoted(role)} on that other model`,
        hint: listHint,
      };
    if (findsModels === "by-id" || id === undefined || finders(models).ofItsProvider(name)) return undefined;
    return {
      code: "not-checked",
      cause: `Only another provider has a model like ${quoted(written)}, and whether it has a key was not checked.`,
    };
  }

  const shipped = surroundings.shippedModels();
  // Without Pi's own list, only a bare word is plainly no id.
  if (shipped.length === 0 && !(findsModels === "by-id" && /^[a-z]+$/.test(name) && name !== "auto"))
    return {
      code: "not-checked",
      cause: "The names of models were not checked, as no Pi with a list of them was found here or on PATH.",
    };
  const providers = [...new Set(shipped.map((model) => model.provider))];
  const isOfPi =
    id === undefined ||
    providers.some((each) => plain(each) === plain(provider) || isPlainSlip(provider, each));
  const cause = `The models of ${quoted(provider)} were not checked, as only an extension could add them.`;
  const gap = notInstalled(surroundings);
  if (!isOfPi && (gap || surroundings.extensions().length > 0)) return gap ?? { code: "not-checked", cause };

  const outcome =
    findsModels === "by-id"
      ? `refuse to launch ${quoted(role)}`
      : `run ${quoted(role)} on the parent's model`;
  const hasLevel = levelSuffix.test(name) && findsModels === "by-part";
  const suggestion = hasLevel
    ? 'This host takes the level only under "thinking".'
    : didYouMean(
        written,
        models.map((model) => `${model.provider}/${model.id}`),
      ).trim();
  return {
    code: "unknown-model",
    cause: `No chat model that Pi or this set-up lists is named ${quoted(written)}.`,
    effect: `${outcome}, unless an extension adds that model`,
    hint: suggestion || listHint,
  };
}

// Most roles of a set-up name one of a few models.
const finders = oncePer((models: Model[]) => ({
  "by-id": once((name: string) => models.some(hasId(name))),
  ofItsProvider: once((name: string) =>
    models.filter(({ provider }) => name.startsWith(`${provider.toLowerCase()}/`)).some(hasParts(name)),
  ),
  asMeant: once((written: string) =>
    models.some(({ provider, id, name = id }) =>
      [id, name].some((each) => likeness(`${provider}/${each}`, written.replace(/.*\//s, "")) === "same"),
    ),
  ),
  "by-part": once((name: string) => models.some(hasParts(name))),
}));

/** Without letter case, the kind of separator and a date at the end. */
function plain(name: string): string {
  return name
    .toLowerCase()
    .replace(/[._-]+/g, "-")
    .replace(/-\d{4}-?\d\d-?\d\d$/, "");
}

function hasId(written: string): (model: Model) => boolean {
  const readings = [written, written.replace(levelSuffix, "")].flatMap((name) => [
    ["", plain(name)],
    ...[/\/(.*)/, /:(.*)/, /\.(.*)/].map((separator) => name.split(separator, 2).map(plain)),
  ]);
  return (model) =>
    readings.some(
      ([provider, id]) => id === plain(model.id) && (provider === "" || provider === plain(model.provider)),
    );
}

/** Each word must be somewhere in the model. The provider may be wrong. */
function hasParts(written: string): (model: Model) => boolean {
  const dotless = (text: string): string => text.toLowerCase().replaceAll(".", "-");
  const words = dotless(written.replace(/.*\//s, ""))
    .split(/[\s-]+/)
    .filter((word) => !/^\d{8}$/.test(word));
  return ({ provider, id, name = "" }) =>
    words.every((word) => dotless(`${provider} ${id} ${name}`).includes(word));
}
