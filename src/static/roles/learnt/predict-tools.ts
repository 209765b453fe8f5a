// Which of Pi's tools a file's limits leave, going by the samples that were written in the same way.
import type { LearntReading } from "../../../../spec/generated/host-description.ts";
import { foreignTools, piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { quoted } from "../../../base/phrases.ts";
import { limitIn } from "../limits.ts";
import { limitKindOf, meantNames } from "../meaning.ts";
import type { Entry, Outline } from "../outline.ts";
import * as forms from "./forms.ts";
import { hasNoEffect, isSameSet, outcomeOf } from "./outcomes.ts";
import { formOf, type Use, use } from "./recognise.ts";

export interface ToolPrediction {
  /** Of Pi's own. Absent where a limit's form, the `blocker`, is refused or was not learnt. */
  tools?: string[];
  blocker?: Use;
  /** The form that keeps the host from the names in the list. */
  misreadBy?: Use;
  /** The list names none of Pi's tools, and the host may do otherwise where an extension adds one of them. */
  isDoubtful?: boolean;
}

export function predictTools(outline: Outline, learnt: LearntReading): ToolPrediction {
  const list = outline.entries.find(({ key }) => key === learnt.toolsKey);
  const ofList = list ? fromList(list, outline, learnt) : fixedBy(use(forms.noList, outline.opening), learnt);
  return outline.entries
    .filter((entry) => entry !== list && limitIn(entry, outline))
    .reduce((before, entry) => afterLimit(before, entry, list !== undefined, outline, learnt), ofList);
}

function fixedBy(found: Use, learnt: LearntReading): ToolPrediction {
  const tools = found.form && outcomeOf(found.form, learnt)?.tools;
  return tools ? { tools } : { blocker: found };
}

function fromList(entry: Entry, outline: Outline, learnt: LearntReading): ToolPrediction {
  const toolsOf = (form: forms.Form): string[] | undefined => outcomeOf(form, learnt)?.tools;
  const word = formOf(entry, outline, forms.wordForms);
  if (word) return fixedBy(use(word, entry), learnt);
  const spelling = formOf(entry, outline, forms.listForms);
  const got = spelling && toolsOf(spelling);
  const written = use(spelling ?? "a tool list that is written so", entry);
  if (!spelling || !got) return { blocker: written };

  const [first, middle, last] = forms.sampleTools.map((tool) =>
    got.includes(forms.oneToolForms.includes(spelling) ? "find" : tool),
  );
  if (isSameSet(got, toolsOf(forms.noList)) || !(first || middle || last))
    return { tools: got, misreadBy: written };
  const beyondSample = (tools: string[] = []): string[] =>
    tools.filter((tool) => !forms.sampleTools.some((each) => each === tool));
  const always = beyondSample(toolsOf(forms.plain));
  if (!isSameSet(beyondSample(got), always)) return { blocker: use(written.words, entry) };

  const { names } = meantNames(entry, outline);
  const read = names.filter((_, index) => {
    const [isFirst, isLast] = [index === 0, index === names.length - 1];
    return isFirst || isLast ? (!isFirst || first) && (!isLast || last) : middle;
  });
  const given = read.map((name) => ({ name, ...toolsNamed(name, entry, learnt) }));
  const blockers = given.flatMap(({ blocker }) => blocker ?? []);
  // A certain refusal settles the matter, whatever else is unknown.
  const [blocker] = [...blockers.filter(({ form }) => form?.code === "tool-name-case"), ...blockers];
  if (blocker) return { blocker };
  const misreadBy = read.length < names.length ? written : undefined;
  const tools = given.flatMap((each) => each.tools ?? []);
  if (tools.length > 0) return { tools: [...new Set([...tools, ...always])], misreadBy };
  if (names.length === 0) return { blocker: use("a tool list that allows nothing in that way", entry) };
  const hasCapitals = read.some((name) => piTools.includes(name.toLowerCase()));
  return {
    ...fixedBy(use(hasCapitals ? forms.onlyCapitalTools : forms.onlyStrangeTools, entry), learnt),
    misreadBy,
    isDoubtful: !hasCapitals && !misreadBy,
  };
}

/** What one name adds to a list that the host can read. */
function toolsNamed(name: string, entry: Entry, learnt: LearntReading): ToolPrediction {
  const lower = name.toLowerCase();
  const isPis = piTools.includes(lower);
  if (lower === "powershell" || /^(all|none|true|false|null)$|\s/.test(lower))
    return { blocker: use(`${quoted(name)} in a tool list`, entry) };
  const own = foreignTools.has(lower) ? forms.foreignTool(name) : forms.strangeTool;
  const form = isPis ? (name === lower ? forms.eachTool : forms.capitalTool) : own;
  const { tools, blocker } = fixedBy(use(form, entry), learnt);
  if (!tools) return { blocker };
  if (form === forms.eachTool) return { tools: tools.filter((tool) => tool === name) };
  if (!tools.includes("grep") || hasNoEffect(form, learnt, forms.noList))
    return { blocker: use(form.id, entry) };
  if (form === forms.capitalTool)
    return tools.includes("find") ? toolsNamed(lower, entry, learnt) : { tools: [] };
  return { tools: tools.filter((tool) => tool === foreignTools.get(lower)) };
}

/** Another key that may limit tools: one that the host ignores, or its own deny list. */
function afterLimit(
  before: ToolPrediction,
  entry: Entry,
  hasList: boolean,
  outline: Outline,
  learnt: LearntReading,
): ToolPrediction {
  const form = forms.limitKey(entry.key, hasList);
  const base = hasList ? forms.eachTool : forms.noList;
  if (!before.tools || hasNoEffect(form, learnt, base)) return before;
  const outcome = outcomeOf(form, learnt);
  if (!outcome?.tools) return { blocker: use(form, entry) };
  const left = outcomeOf(base, learnt)?.tools?.filter((tool) => !forms.deniedSample.includes(tool));
  const { names } = meantNames(entry, outline);
  const spelling = formOf(entry, outline, forms.listForms);
  const isAsSampled =
    limitKindOf(entry.key) === "deny" &&
    isSameSet(outcome.tools, left) &&
    spelling !== undefined &&
    outcomeOf(spelling, learnt)?.tools?.includes("find") &&
    (forms.oneToolForms.includes(spelling) || hasNoEffect(spelling, learnt)) &&
    names.every((name) => piTools.includes(name) || !piTools.includes(name.toLowerCase()));
  if (!isAsSampled) return { blocker: use(`such a value of ${quoted(entry.key)}`, entry) };
  return { ...before, tools: before.tools.filter((tool) => !names.includes(tool)) };
}
