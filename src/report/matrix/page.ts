import { requirements } from "../../../spec/generated/requirements.ts";
import type { CaseResult, TestReport } from "../../../spec/generated/test-report.ts";
import { htmlPage } from "../html-page.ts";
import { type Markup, markup } from "../markup.ts";
import { requirementText, subjectTitle } from "../test-facts.ts";
import { script, style } from "./assets.ts";
import { cellContent } from "./cell.ts";
import { scoreTable } from "./scores.ts";

const evidenceId = (row: number, column: number): string => `evidence-${row}-${column}`;
const profileOf = ({ requirement }: CaseResult): string => requirement.split("/")[0] ?? "";

/** One self-contained page: a row of scores for each report, and then a column of requirements for each. */
export function matrixPage(reports: TestReport[]): string {
  const hosts = [...new Set(reports.map(({ subject }) => subject.name))];
  const rows = requirementRows(reports);
  const notes = new Set(
    reports.flatMap((report) => report.notes.map((note) => `${subjectTitle(report)}: ${note}`)),
  );
  const content = markup`<p>Each score is the cases that a build passed, out of those that could be judged. A score or a failure opens to its evidence. “Unseen” means that the host offers no way to tell, or that the case could not run. A dash means that the requirement was not run or does not apply.</p>
<form role="search">
<label>Find <input name="words" type="search"></label>
<label>Level <select name="level"><option value="">any<option>MUST<option>SHOULD</select></label>
<label>Host <select name="host"><option value="">all${hosts.map((name) => markup`<option value="${name}">${name}`)}</select></label>
<label><input name="failing" type="checkbox"> Only failing</label>
<output aria-live="polite"></output>
</form>
${scoreTable(reports, (requirement, column) =>
  evidenceId(
    rows.findIndex((row) => row.requirement === requirement),
    column,
  ),
)}
<h2>Each requirement</h2>
<div class="wide"><table id="requirements">
<thead><tr><th scope="col">Requirement</th>${reports.map(columnHead)}</tr></thead>
${[...new Set(rows.map(profileOf))].map((profile) => profileGroup(profile, rows, reports))}
</table></div>
${[...notes].map((note) => markup`<p>${note}</p>`)}`;
  return htmlPage("rolecall matrix", content, { style, script });
}

/** One result for each requirement that some report ran, in the spec's order. */
function requirementRows(reports: TestReport[]): CaseResult[] {
  const ran = reports.flatMap(({ results }) => results.filter(({ status }) => status !== "not-applicable"));
  const position = ({ requirement }: CaseResult): number =>
    requirements.findIndex(({ id }) => id === requirement);
  return [...new Map(ran.map((result) => [result.requirement, result])).values()].sort(
    (left, right) => position(left) - position(right),
  );
}

function columnHead({ subject, versions }: TestReport): Markup {
  const circumstance = [subject.version, versions.pi ? `Pi ${versions.pi}` : "adapter"]
    .filter(Boolean)
    .join(" · ");
  return markup`<th scope="col" data-host="${subject.name}">${subject.name}<small>${circumstance}</small></th>`;
}

function profileGroup(profile: string, rows: CaseResult[], reports: TestReport[]): Markup {
  const verdictOf = ({ summary }: TestReport): TestReport["summary"]["profiles"][number] | undefined =>
    summary.profiles.find((each) => each.profile === profile);
  const verdicts = reports.map((report) => {
    const verdict = verdictOf(report)?.verdict;
    return markup`<td data-host="${report.subject.name}" class="${verdict ?? "none"}">${verdict ?? "not claimed"}</td>`;
  });
  const isOnlyOurs = reports.some((report) => verdictOf(report)?.onlyReference);
  const row = ({ requirement, level }: CaseResult, index: number): Markup => markup`
<tr data-level="${level}"><th scope="row">${profile}/<wbr>${requirement.slice(profile.length + 1)}<small>${level}<span> · ${requirementText(requirement)}</span></small></th>${reports.map(
    (report, column) =>
      markup`<td data-host="${report.subject.name}">${cellContent(report, requirement, evidenceId(index, column))}</td>`,
  )}</tr>`;
  return markup`<tbody><tr class="profile"><th scope="rowgroup">${profile}${isOnlyOurs && markup`<small>Run on no implementation but rolecall's own</small>`}</th>${verdicts}</tr>${rows.map(
    (result, index) => profileOf(result) === profile && row(result, index),
  )}</tbody>`;
}
