// What a learnt host makes of a file: what it made of the sample of each form that the file has.
import type { FormOutcome, LearntReading } from "../../../../spec/generated/host-description.ts";
import { wholeFile } from "../../../base/diagnostics/finding.ts";
import { meantText } from "../meaning.ts";
import type { Outline } from "../outline.ts";
import * as forms from "./forms.ts";
import { hasNoEffect, outcomeOf } from "./outcomes.ts";
import { predictTools, type ToolPrediction } from "./predict-tools.ts";
import { obstacleIn, type Use, use, usesIn } from "./recognise.ts";

export interface Prediction extends Omit<ToolPrediction, "blocker"> {
  name: string;
  refused: Use[];
  /** While there is one, only a refusal is certain. */
  unlearnt: Use[];
}

type Naming = NonNullable<FormOutcome["calledBy"]>;

/** The names by which a role might be launched, likeliest first. `written` still has its quotes. */
export function namesFor(stem: string, name = stem, written = name): [Naming, string][] {
  return [
    ["name", name],
    ["file", stem],
    ["as-written", written],
    ["lower-case", name.toLowerCase()],
    ["slug", name.toLowerCase().replace(/[^a-z\d]+/g, "-")],
  ];
}

export function predict(
  text: string,
  outline: Outline | undefined,
  stem: string,
  learnt: LearntReading,
): Prediction {
  const obstacle = obstacleIn(text, outline, learnt);
  const entry = outline?.entries.find(({ key }) => key === "name");
  if (obstacle)
    return {
      name: (outline && entry && meantText(entry, outline)) || stem,
      refused: [],
      unlearnt: [obstacle],
    };
  if (!outline) {
    const tools = outcomeOf(forms.noFrontmatter, learnt)?.tools;
    const uses = [...(tools ? [] : [use(forms.noFrontmatter, wholeFile)]), ...ofFileName(stem)];
    return { name: stem, tools, ...sorted(uses, learnt) };
  }
  const uses = usesIn(outline, learnt);
  // The sample ran without its limit, so the host saw none of its keys.
  const hiding = uses.find(
    ({ form }) =>
      form && !form.isBroad && !hasNoEffect(form, learnt) && hasNoEffect(form, learnt, forms.noList),
  );
  if (hiding) {
    const tools = outcomeOf(forms.noList, learnt)?.tools;
    return { name: stem, tools, misreadBy: hiding, ...sorted(ofFileName(stem), learnt) };
  }
  const { name, uses: ofName } = predictName(outline, stem, learnt);
  const namesake = ofShippedName(name, outline, learnt);
  if (namesake) return { name, ...sorted([namesake], learnt) };
  const { blocker, ...ofTools } = predictTools(outline, learnt);
  const { refused, unlearnt } = sorted([...uses, ...ofName], learnt);
  if (blocker) (isRefused(blocker, learnt) ? refused : unlearnt).push(blocker);
  return { name, ...ofTools, refused, unlearnt };
}

function isRefused({ form }: Use, learnt: LearntReading): boolean {
  return form !== undefined && !form.isBroad && outcomeOf(form, learnt)?.refused !== undefined;
}

/** Leaves out the forms that change nothing. */
function sorted(uses: Use[], learnt: LearntReading): Pick<Prediction, "refused" | "unlearnt"> {
  const telling = uses.filter(({ form }) => !form || !hasNoEffect(form, learnt));
  return {
    refused: telling.filter((each) => isRefused(each, learnt)),
    unlearnt: telling.filter((each) => !isRefused(each, learnt)),
  };
}

/** Where the host has a role of this name, and that may change what it makes of the file. */
function ofShippedName(name: string, { entries, opening }: Outline, learnt: LearntReading): Use | undefined {
  const form = forms.shippedName(name);
  if (!outcomeOf(form, learnt)) return undefined;
  const has = (wanted: string): boolean => entries.some(({ key }) => key === wanted);
  const place = entries.find(({ key }) => key === "name") ?? opening;
  if (!hasNoEffect(form, learnt)) return use(form, place);
  const mayInherit =
    learnt.plainKeys.some((key) => !has(key) && !hasNoEffect(forms.without(key), learnt)) ||
    (!has(learnt.toolsKey) && !hasNoEffect(forms.shippedNameAlone(name), learnt, forms.noList));
  return mayInherit ? use(`${form.id} without all of its keys`, place) : undefined;
}

function ofFileName(stem: string): Use[] {
  if (!forms.learnableName.test(stem)) return [use("such a file name", wholeFile)];
  return forms.nameShapes
    .filter(({ pattern }) => pattern.test(stem))
    .map(({ ofFile }) => use(ofFile, wholeFile));
}

function predictName(outline: Outline, stem: string, learnt: LearntReading): { name: string; uses: Use[] } {
  const entry = outline.entries.find(({ key }) => key === "name");
  const declared = entry && meantText(entry, outline);
  const namingBy = (uses: Use[]): Naming[] =>
    uses.flatMap(({ form }) => (form && outcomeOf(form, learnt)?.calledBy) ?? []);
  let uses = ofFileName(stem);
  if (entry) {
    const quotes = [`"${declared}"`, `'${declared}'`].includes(entry.inline)
      ? [use(forms.quotedName, entry)]
      : [];
    if (
      !declared ||
      !forms.learnableName.test(declared) ||
      (quotes.length === 0 && declared !== entry.inline)
    )
      return { name: declared || stem, uses: [use("such a name", entry)] };
    const shapes = forms.nameShapes.filter(({ pattern }) => pattern.test(declared));
    const own = [forms.otherName, ...shapes.map(({ ofName }) => ofName)].map((form) => use(form, entry));
    const isFileIdle = declared !== stem && !namingBy(own).includes("file");
    uses = [
      use(forms.sameName, entry),
      ...quotes,
      ...(declared === stem ? [] : own),
      ...(isFileIdle ? [] : uses),
    ];
  }
  const namings = namingBy(uses);
  const [, name = stem] = namesFor(stem, declared, entry?.inline).find(([naming]) =>
    namings.includes(naming),
  ) ?? ["name", declared];
  return { name, uses };
}
