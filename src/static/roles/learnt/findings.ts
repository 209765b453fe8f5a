// What there is to say of a file on a learnt host. Each finding rests on the launch of a sample.
import type { LearntReading } from "../../../../spec/generated/host-description.ts";
import { foreignTools, piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { groupBy } from "../../../base/group-by.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { closestWord } from "../../../base/suggest.ts";
import { frontmatterMissing } from "../checks/frontmatter-missing.ts";
import type { Reading } from "../dialects/read-role.ts";
import { isWithheld, type Limit, limitIn, unreadLimits, withheldAmong } from "../limits.ts";
import { meantNames, meantText } from "../meaning.ts";
import { type Entry, type Outline, valueSpan } from "../outline.ts";
import { listForms, rewrites, textForms } from "../rewrite.ts";
import { nameSpan } from "../tool-names.ts";
import { noFrontmatter } from "./forms.ts";
import { outcomeOf } from "./outcomes.ts";
import type { Prediction } from "./predict.ts";
import type { Use } from "./recognise.ts";

interface LearntSubject {
  outline: Outline;
  prediction: Prediction;
  learnt: LearntReading;
}

export function learntFindings(
  outline: Outline | undefined,
  reading: Reading,
  stem: string,
  learnt: LearntReading,
): Finding[] {
  const prediction = reading.learnt as Prediction;
  const { refused, unlearnt } = prediction;
  const notes = oncePerPlace(unlearnt).map(notLearnt);
  if (!outline) {
    const isTried = unlearnt.length === 0 || refused.some(({ form }) => form === noFrontmatter);
    const effect = refused[0] ? effectOf(refused[0], learnt) : "take the whole file for the prompt of a role";
    return isTried ? [asLearnt({ ...frontmatterMissing(reading, stem), effect })] : notes;
  }
  const subject = { outline, prediction, learnt };
  if (refused.length > 0) return oncePerPlace(refused).map((each) => asLearnt(refusal(each, subject)));
  const lost = lostLimits(subject);
  const missing = lost.some(({ key }) => key === learnt.toolsKey) ? [] : missingTools(subject);
  // What was not learnt may be just what makes the role work.
  const findings = [...lost, ...missing, ...otherName(subject)].map(
    (finding): Finding =>
      unlearnt.length > 0 || prediction.isDoubtful ? { ...finding, severity: "warning" } : finding,
  );
  return [...findings.map(asLearnt), ...notes];
}

const asLearnt = (finding: Finding): Finding => ({
  ...finding,
  effect: `${finding.effect}, as learnt from a sample role`,
});

const oncePerPlace = (uses: Use[]): Use[] =>
  [...groupBy(uses, ({ entry, words }) => entry ?? words).values()].map(([first]) => first);

function notLearnt({ words, start, end, entry }: Use): Finding {
  return {
    code: "form-not-learnt",
    key: entry?.key,
    start,
    end,
    cause: `What the host makes of ${words} was not learnt, so this role's launch and tools are unknown.`,
    hint: '"rolecall test roles" launches the role itself.',
  };
}

function effectOf({ form }: Use, learnt: LearntReading): string {
  if (form && outcomeOf(form, learnt)?.refused === "every-role") return "launch no role at all";
  if (!form?.isDoubtful) return "not launch it";
  return form.code === "unknown-tool"
    ? "not launch it unless an extension adds that tool"
    : "probably not launch it";
}

function refusal(found: Use, subject: LearntSubject): Finding {
  const { form, words, start, end, entry } = found;
  return {
    code: form?.code ?? "invalid-value",
    severity: form?.isDoubtful ? "warning" : "error",
    // Several keys can be missing at one place.
    key: entry?.key ?? (form?.code === "missing-key" ? words : undefined),
    start,
    end,
    cause: `The role has ${words}.`,
    effect: effectOf(found, subject.learnt),
    stopsRole: form?.code === "unknown-tool",
    repairs: repairsOf(found, subject),
  };
}

function repairsOf({ form, entry }: Use, { outline, learnt }: LearntSubject): Finding["repairs"] {
  const { text } = outline;
  if (form?.code === "byte-order-mark") return [{ start: 0, end: 1, text: "" }];
  if (form?.code === "line-endings")
    return [{ start: 0, end: text.length, text: text.replaceAll("\r\n", "\n") }];
  if (entry?.key === learnt.toolsKey) return listRepairs(entry, outline);
  const description = entry?.key === "description" && meantText(entry, outline);
  return entry && description ? rewrites(entry, outline, textForms(description)) : [];
}

function listRepairs(entry: Entry, outline: Outline): Finding["repairs"] {
  const { names, isCertain } = meantNames(entry, outline);
  const recased = names.map((name) => (piTools.includes(name.toLowerCase()) ? name.toLowerCase() : name));
  return isCertain ? rewrites(entry, outline, listForms(recased)) : [];
}

function limitsOf({ outline, learnt }: LearntSubject): (Limit & { entry?: Entry })[] {
  const stated = outline.entries.flatMap((entry) => {
    const limit: Limit | undefined =
      entry.key === learnt.toolsKey
        ? { kind: "allow", names: meantNames(entry, outline).names, ...entry.keySpan }
        : limitIn(entry, outline);
    return limit ? [{ ...limit, entry }] : [];
  });
  return [...stated, ...unreadLimits(outline)];
}

function lostLimits(subject: LearntSubject): Finding[] {
  const { outline, prediction, learnt } = subject;
  const { name, tools = [], misreadBy } = prediction;
  return limitsOf(subject).flatMap(({ entry, start, end, ...limit }): Finding[] => {
    const kept = withheldAmong(tools, limit);
    if (kept.length === 0) return [];
    const isOwnList = entry?.key === learnt.toolsKey;
    const hider = isOwnList ? misreadBy : undefined;
    return [
      {
        code: "tools-limit-ignored",
        key: entry?.key,
        start,
        end,
        cause: hider ? `The role has ${hider.words}, which hides this limit.` : "This limit does not hold.",
        effect: `let ${quoted(name)} keep ${listed(kept)}`,
        hint: `List the tools that it may use under "${learnt.toolsKey}".`,
        repairs: hider ? repairsOf(hider, subject) : isOwnList ? listRepairs(entry, outline) : [],
      },
    ];
  });
}

function missingTools(subject: LearntSubject): Finding[] {
  const { outline, prediction, learnt } = subject;
  const { tools, misreadBy } = prediction;
  const entry = outline.entries.find(({ key }) => key === learnt.toolsKey);
  if (!entry || !tools) return [];
  const others = limitsOf(subject).filter((limit) => limit.entry !== entry);
  const isMissing = (tool: string): boolean => !tools.includes(tool) && !isWithheld(tool, others);
  const { names } = meantNames(entry, outline);
  const lost = names.filter((name) => piTools.includes(name.toLowerCase()) && isMissing(name.toLowerCase()));
  const effect = (tool: string[]): string => `start ${quoted(prediction.name)} without ${listed(tool)}`;
  const slips = names.flatMap((name): Finding[] => {
    const lower = name.toLowerCase();
    const meant = piTools.includes(lower)
      ? undefined
      : (foreignTools.get(lower) ?? closestWord(name, piTools));
    if (meant === undefined || !isMissing(meant)) return [];
    const place = { key: entry.key, ...nameSpan(name, entry, outline.text) };
    const cause = `Pi has no tool named ${quoted(name)}.`;
    return [
      { code: "unknown-tool", ...place, cause, effect: effect([meant]), hint: `Did you mean "${meant}"?` },
    ];
  });
  if (lost.length === 0) return slips;
  const fault: Pick<Finding, "code" | "cause"> = misreadBy
    ? { code: "list-misread", cause: `The role has ${misreadBy.words}.` }
    : lost.some((name) => !piTools.includes(name))
      ? { code: "tool-name-case", cause: "Tool names are case-sensitive." }
      : { code: "unknown-tool", cause: "This host does not give every tool that a role lists." };
  const repairs = misreadBy ? repairsOf(misreadBy, subject) : listRepairs(entry, outline);
  return [{ ...fault, key: entry.key, ...valueSpan(entry), effect: effect(lost), repairs }, ...slips];
}

function otherName({ outline, prediction: { name } }: LearntSubject): Finding[] {
  const entry = outline.entries.find(({ key }) => key === "name");
  if (!entry || (meantText(entry, outline) || name) === name) return [];
  const cause = "The host does not call the role by this name.";
  return [
    {
      code: "name-mismatch",
      severity: "warning",
      key: "name",
      ...valueSpan(entry),
      cause,
      effect: `launch it as ${quoted(name)}`,
    },
  ];
}
