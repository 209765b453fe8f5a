import type { Code } from "../../../spec/diagnostics/index.ts";
import type { TextEdit } from "../../../spec/generated/check-report.ts";
import { foreignTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import type { Finding } from "../../base/diagnostics/finding.ts";
import { inWords, listed, quoted } from "../../base/phrases.ts";
import { type Analysis, analyse } from "./analyse.ts";
import { knownTools } from "./dialects/lists.ts";
import { givenTools, type Reading, unlearntForms } from "./dialects/read-role.ts";
import type { Reader } from "./dialects/reader.ts";
import { readYaml } from "./dialects/yaml.ts";
import type { RoleContext } from "./file-on-host.ts";
import { saysOff } from "./limits.ts";
import { RepairBudget } from "./repair-budget.ts";
import { applyEdit } from "./rewrite.ts";
import { heldBackOn } from "./widening.ts";

/** No repair is trusted: each is applied, and the result is read again by every host. */

interface RepairContext extends RoleContext {
  budget: RepairBudget;
}

/** Faults in what a value says, which show only once its form can be read. */
const contentCodes: Code[] = [
  "unknown-tool",
  "tool-name-case",
  "name-mismatch",
  "unknown-model",
  "unknown-skill",
  "unknown-extension",
  "unknown-role",
  "key-overridden",
  "not-checked",
  "extension-tools-unlisted",
  "tools-implied",
];

/** Gives each finding the first of its repairs that suits every host, and says where none does. */
export function withFixes(analysis: Analysis, roleContext: RoleContext): Finding[] {
  const context = { ...roleContext, budget: new RepairBudget() };
  return analysis.findings.flatMap((finding): Finding[] => {
    if (!finding.repairs?.length) return [finding];
    const repair = safeFix(finding, analysis, context);
    if (repair) return [{ ...finding, fix: repair.edit, hint: hintFor(finding, repair) }];
    const unsafe = workingRepair(finding, analysis, context);
    if (!unsafe) return [finding, ...noCommonForm(finding, analysis, context)];
    const harm = harmOf(analysis, repeat(unsafe.after, context, workingRepair), context.readers);
    return [
      { ...finding, hint: [finding.hint, harm && `--fix leaves it, as ${harm}.`].filter(Boolean).join(" ") },
    ];
  });
}

/** The text with every safe repair applied. */
export function repairText(text: string, context: RoleContext): string {
  return repeat(analyse(text, context), { ...context, budget: new RepairBudget() }, safeFix).text;
}

/** Why `after` must not be written in place of `before`. Without `before`, no host took the file so far. */
export function harmOf(before: Analysis | undefined, after: Analysis, readers: Reader[]): string | undefined {
  const outline = before?.outline ?? after.outline;
  for (const reader of readers) {
    const [was, is] = [before, after].map((each) => each?.readings.get(reader.id));
    const hasStarted = !before?.findings.some(({ host, stopsRole }) => host === reader.id && stopsRole);
    const isKnown = was && unlearntForms(was).length === 0;
    const had = isKnown && hasStarted ? givenTools(was, reader) : [];
    const gained = (is ? givenTools(is, reader) : []).filter(
      (tool) => !had.includes(tool) && mayBeTool(tool, reader),
    );
    const [held] = outline ? heldBackOn(outline, gained, reader) : [];
    if (held) return `the role would then get ${listed(held.tools)}, which ${quoted(held.by)} holds back`;
  }
  if (losesLimit(before, after)) return "the role would then run without a limit that it states";
  const obstacle = after.findings.find(({ stopsRole }) => stopsRole);
  return obstacle && `the role would still not start. ${obstacle.cause.replace(/\.$/, "")}`;
}

/** A garbled name, or another agent's, gives the child nothing. */
function mayBeTool(name: string, reader: Reader): boolean {
  return knownTools(reader).includes(name) || (/^[a-z][\w-]*$/.test(name) && !foreignTools.has(name));
}

/** Whether some host now loads the role with a lost tool limit that it did not have before, or although it is turned off. */
function losesLimit(before: Analysis | undefined, after: Analysis): boolean {
  const lostLimits = ({ readings, findings }: Analysis, host: string): number =>
    readings.get(host)?.refusals.length === 0
      ? findings.filter((finding) => finding.host === host && isLostLimit(finding)).length
      : 0;
  // A host can take its limit from what a person sees as the prompt, and then no finding shows the loss.
  const hasToolsKey = after.outline?.entries.some(({ key }) => key === "tools");
  const isLifted = (host: string): boolean => {
    const was = before?.readings.get(host);
    return was?.refusals.length === 0 && was.tools !== null && after.readings.get(host)?.tools === null;
  };
  // While one limit is lost, a garbled list may be all that withholds the tool which it forbids.
  const gainsTool = (host: string): boolean => {
    const had = before?.readings.get(host)?.tools;
    return Boolean(had && after.readings.get(host)?.tools?.some((tool) => !had.includes(tool)));
  };
  const { outline } = after;
  const isOff = outline?.entries.some((entry) => saysOff(entry, outline));
  const isOffered = (reading: Reading | undefined): boolean =>
    reading?.refusals.length === 0 && !reading.isHidden;
  return [...after.readings.keys()].some(
    (host) =>
      (isOff && isOffered(after.readings.get(host)) && !isOffered(before?.readings.get(host))) ||
      lostLimits(after, host) > (before && !gainsTool(host) ? lostLimits(before, host) : 0) ||
      (!hasToolsKey && isLifted(host)),
  );
}

/** Whether the text has a form of which it is not known what some host makes of it. */
export function hasUnlearnt({ readings }: Analysis): boolean {
  return [...readings.values()].some(({ learnt }) => learnt?.unlearnt.length);
}

export function isLostLimit({ code, severity }: Finding): boolean {
  return code === "tools-limit-ignored" || (code === "duplicate-key" && severity === "error");
}

interface Repair {
  edit: TextEdit;
  /** What it writes for the fault itself. */
  wording: string;
  after: Analysis;
}

type Chooser = (finding: Finding, analysis: Analysis, context: RepairContext) => Repair | undefined;

function repeat(start: Analysis, context: RepairContext, choose: Chooser): Analysis {
  // The budget ends this, even if two repairs should undo each other.
  for (let current = start; ; ) {
    let repair: Repair | undefined;
    for (const finding of current.findings) repair ??= choose(finding, current, context);
    if (!repair) return current;
    current = repair.after;
  }
}

function safeFix(finding: Finding, before: Analysis, context: RepairContext): Repair | undefined {
  if (context.settings?.severity[finding.code] === "off") return undefined;
  const repair = workingRepair(finding, before, context);
  if (!repair || !harmOf(before, repair.after, context.readers)) return repair;
  // It may be safe together with the next ones.
  const after = repeat(repair.after, context, workingRepair);
  if (harmOf(before, after, context.readers)) return undefined;
  return { ...repair, after, edit: { start: 0, end: before.text.length, text: after.text } };
}

function workingRepair(finding: Finding, before: Analysis, context: RepairContext): Repair | undefined {
  for (const edit of finding.repairs ?? []) {
    const after = context.budget.analyse(applyEdit(before.text, edit), before, context);
    if (!after) return undefined;
    const repair = { edit, wording: edit.text, after };
    if (mends(finding, before, repair) && (context.isInPack || !breaksYaml(before, after))) return repair;
  }
  return undefined;
}

/** Whether the fault is gone, and no host finds a new one in its place. */
function mends(finding: Finding, before: Analysis, { edit, after }: Repair): boolean {
  const same = ({ findings }: Analysis): number =>
    findings.filter(
      ({ code, key, host }) => code === finding.code && key === finding.key && host === finding.host,
    ).length;
  if (after.text === before.text || after.readings.size === 0 || hasUnlearnt(after)) return false;
  if (finding.key === undefined) return same(after) < same(before);
  if (finding.code === "duplicate-key") return true;
  const isAtEdit = ({ key, start }: Finding): boolean =>
    key === finding.key || (start >= edit.start && start < edit.start + edit.text.length);
  return (
    same(after) === 0 &&
    after.findings.filter(isAtEdit).every(({ code }) => contentCodes.includes(code)) &&
    keepsParsing(before, after)
  );
}

function keepsParsing(before: Analysis, after: Analysis): boolean {
  return [...after.readings].every(
    ([host, { frontmatter }]) => !frontmatter?.error || before.readings.get(host)?.frontmatter?.error,
  );
}

/** Outside a pack, whose manifest says which hosts it is for, other programs may well read the file too. */
function breaksYaml(before: Analysis, after: Analysis): boolean {
  const isYaml = ({ outline }: Analysis): boolean => outline !== undefined && !readYaml(outline.block).error;
  return !isYaml(after) && isYaml(before);
}

function hintFor(finding: Finding, { wording }: Repair): string | undefined {
  if (finding.key === undefined || finding.code === "duplicate-key" || finding.code === "unknown-key")
    return finding.hint;
  return `Write: ${wording.trim().replace(/\r\n?/g, "\n")}`;
}

function noCommonForm(finding: Finding, analysis: Analysis, context: RepairContext): Finding[] {
  if (context.readers.length < 2 || finding.key === undefined) return [];
  const alone = { ...context, readers: context.readers.filter(({ id }) => id === finding.host) };
  const before = context.budget.analyse(analysis.text, analysis, alone);
  if (!before || !workingRepair(finding, before, alone)) return [];
  const { start, end } =
    analysis.outline?.entries.findLast((entry) => entry.start <= finding.start)?.keySpan ?? finding;
  const hosts = inWords(context.readers.map(({ id }) => id));
  const cause = `No form of "${finding.key}" exists that ${hosts} read alike.`;
  return [{ code: "no-common-form", start, end, cause, hint: "Reword it, or keep one file for each host." }];
}
