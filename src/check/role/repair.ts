import type { Code } from "../../../spec/diagnostics/index.ts";
import type { TextEdit } from "../../../spec/generated/check-report.ts";
import { type Finding, inWords } from "../finding.ts";
import { type Analysis, analyse } from "./analyse.ts";
import { applyEdit } from "./rewrite.ts";
import type { RoleContext } from "./subject.ts";

/** No repair is trusted: each is applied, and the result is read again by every host. */

// Bounds the work on a file with thousands of faults.
const mostRepairs = 100;

/** Faults in what a value says, which show only once its form can be read. */
const contentCodes: Code[] = ["unknown-tool", "tool-name-case", "name-mismatch"];

/** Gives each finding the first of its repairs that suits every host, and says where none does. */
export function withFixes(analysis: Analysis, context: RoleContext): Finding[] {
  let budget = mostRepairs;
  return analysis.findings.flatMap((finding): Finding[] => {
    if (!finding.repairs?.length || budget-- <= 0) return [finding];
    const fix = safeFix(finding, analysis, context);
    if (fix) return [{ ...finding, fix, hint: hintFor(finding, analysis, context) }];
    return [finding, ...noCommonForm(finding, analysis, context)];
  });
}

/** The text with every safe repair applied. */
export function repairText(text: string, context: RoleContext): string {
  return repeat(analyse(text, context), context, safeFix).text;
}

/** Whether some host now loads the role with a lost tool limit that it did not have before. */
export function losesLimit(before: Analysis | undefined, after: Analysis): boolean {
  const lostLimits = ({ readings, findings }: Analysis, host: string): number =>
    readings.get(host)?.refusals.length === 0
      ? findings.filter((finding) => finding.host === host && isLostLimit(finding)).length
      : 0;
  return [...after.readings.keys()].some(
    (host) => lostLimits(after, host) > (before ? lostLimits(before, host) : 0),
  );
}

function isLostLimit({ code, severity }: Finding): boolean {
  return code === "tools-limit-ignored" || (code === "duplicate-key" && severity === "error");
}

type Chooser = (finding: Finding, analysis: Analysis, context: RoleContext) => TextEdit | undefined;

function repeat(start: Analysis, context: RoleContext, choose: Chooser): Analysis {
  let current = start;
  for (let round = 0; round < mostRepairs; round++) {
    let edit: TextEdit | undefined;
    for (const finding of current.findings.filter(({ repairs }) => repairs?.length).slice(0, mostRepairs))
      edit ??= choose(finding, current, context);
    if (!edit) break;
    current = analyse(applyEdit(current.text, edit), context);
  }
  return current;
}

function safeFix(finding: Finding, before: Analysis, context: RoleContext): TextEdit | undefined {
  if (context.settings?.severity[finding.code] === "off") return undefined;
  const edit = workingRepair(finding, before, context);
  if (!edit) return undefined;
  const after = analyse(applyEdit(before.text, edit), context);
  if (!losesLimit(before, after)) return edit;
  // This repair brings a dropped role to life with a lost limit, so it is safe only together with the next ones.
  const finished = repeat(after, context, workingRepair);
  return losesLimit(before, finished)
    ? undefined
    : { start: 0, end: before.text.length, text: finished.text };
}

function workingRepair(finding: Finding, before: Analysis, context: RoleContext): TextEdit | undefined {
  const same = ({ findings }: Analysis): number =>
    findings.filter(
      ({ code, key, host }) => code === finding.code && key === finding.key && host === finding.host,
    ).length;
  return finding.repairs?.find((edit) => {
    const after = analyse(applyEdit(before.text, edit), context);
    if (after.text === before.text || after.readings.size === 0) return false;
    if (finding.key === undefined) return same(after) < same(before);
    if (finding.code === "duplicate-key") return true;
    const isAtEdit = ({ key, start }: Finding): boolean =>
      key === finding.key || (start >= edit.start && start < edit.start + edit.text.length);
    return (
      same(after) === 0 &&
      after.findings.filter(isAtEdit).every(({ code }) => contentCodes.includes(code)) &&
      keepsParsing(before, after)
    );
  });
}

function keepsParsing(before: Analysis, after: Analysis): boolean {
  return [...after.readings].every(
    ([host, { frontmatter }]) => !frontmatter?.error || before.readings.get(host)?.frontmatter?.error,
  );
}

function hintFor(finding: Finding, analysis: Analysis, context: RoleContext): string | undefined {
  if (finding.key === undefined || finding.code === "duplicate-key" || finding.code === "unknown-key")
    return finding.hint;
  return `Write: ${workingRepair(finding, analysis, context)?.text.trim().replace(/\r\n?/g, "\n")}`;
}

function noCommonForm(finding: Finding, analysis: Analysis, context: RoleContext): Finding[] {
  if (context.readers.length < 2 || finding.key === undefined || workingRepair(finding, analysis, context))
    return [];
  const alone = { ...context, readers: context.readers.filter(({ id }) => id === finding.host) };
  if (!workingRepair(finding, analyse(analysis.text, alone), alone)) return [];
  const { start, end } =
    analysis.outline?.entries.findLast((entry) => entry.start <= finding.start)?.keySpan ?? finding;
  const hosts = inWords(context.readers.map(({ id }) => id));
  const cause = `No form of "${finding.key}" exists that ${hosts} read alike.`;
  return [{ code: "no-common-form", start, end, cause, hint: "Reword it, or keep one file for each host." }];
}
