import { requirements } from "../../../spec/generated/requirements.ts";
import type { CaseResult, TestReport } from "../../../spec/generated/test-report.ts";
import { groupBy } from "../../base/group-by.ts";
import { type Markup, markup } from "../markup.ts";
import { circumstances, subjectTitle } from "../test-facts.ts";

interface Score {
  passed: number;
  judged: number;
  /** Cases that apply, but could not be seen or run. */
  unjudged: number;
  grade: "high" | "fair" | "low" | "none";
}

const areas = ["roles", "limits", "inputs", "results", "lifetime"];
const areaById = new Map(requirements.map(({ id, area }) => [id, area]));
const areaOf = ({ requirement }: CaseResult): string =>
  areaById.get(requirement) ?? requirement.split("/")[0] ?? "";

const applying = ({ results }: TestReport): CaseResult[] =>
  results.filter(({ status }) => status !== "not-applicable");

export function scoreOf(results: CaseResult[]): Score {
  const count = (...statuses: string[]): number =>
    results.filter(({ status }) => statuses.includes(status)).length;
  const [passed, judged] = [count("pass"), count("pass", "fail", "expected-failure")];
  const share = passed / judged;
  const grade = judged === 0 ? "none" : share >= 0.9 ? "high" : share >= 0.7 ? "fair" : "low";
  return { passed, judged, unjudged: count("error", "not-observable"), grade };
}

/** A row for each report and a column for each area. `evidenceId` names the evidence of one requirement. */
export function scoreTable(
  reports: TestReport[],
  evidenceId: (requirement: string, column: number) => string,
): Markup {
  const present = new Set(reports.flatMap(applying).map(areaOf));
  // The five areas are every host's. Other profiles would make the table too wide for a phone.
  const common = areas.filter((area) => present.has(area));
  const shown = common.length > 0 ? common : [...present];
  const rows = reports.map((report, column) => {
    const { subject, versions } = report;
    const byArea = groupBy(applying(report), areaOf);
    const cells = shown.map((area, index) => {
      const id = `score-${index}-${column}`;
      return markup`<td>${scoreCell(report, area, byArea.get(area) ?? [], id, (requirement) => evidenceId(requirement, column))}</td>`;
    });
    const version = [subject.version, versions.pi && `Pi ${versions.pi}`].filter(Boolean).join(" · ");
    return markup`
<tr data-host="${subject.name}"><th scope="row">${subject.name}<small>${version}</small></th>${cells}</tr>`;
  });
  return markup`<table id="scores">
<thead><tr><th scope="col">Host</th>${shown.map((area) => markup`<th scope="col">${area}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table>`;
}

function scoreCell(
  report: TestReport,
  area: string,
  results: CaseResult[],
  id: string,
  evidenceId: (requirement: string) => string,
): Markup {
  if (results.length === 0) return markup`<span class="none" role="img" aria-label="not run">–</span>`;
  const { passed, judged, unjudged, grade } = scoreOf(results);
  const others = groupBy(
    results.filter(({ status }) => status !== "pass"),
    ({ requirement }) => requirement,
  );
  const items = [...others].map(
    ([requirement, [first]]) =>
      markup`<li><button popovertarget="${evidenceId(requirement)}">${requirement}</button> ${first?.level}, ${first?.status}: ${first?.message.slice(0, 300)}</li>`,
  );
  return markup`<button class="${grade}" popovertarget="${id}">${passed}/${judged}${unjudged > 0 && markup`<small>${unjudged} unseen</small>`}</button>
<div popover id="${id}" role="dialog" aria-labelledby="${id}-title">
<button popovertarget="${id}" popovertargetaction="hide" autofocus>Close</button>
<h2 id="${id}-title">${subjectTitle(report)}: ${area}</h2>
<p>${passed} of ${judged} judged cases passed.<br>${circumstances(report).join(", ")}</p><ul>${items}</ul></div>`;
}
