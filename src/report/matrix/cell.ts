import type { CaseResult, TestReport } from "../../../spec/generated/test-report.ts";
import { figure } from "../html-page.ts";
import { type Markup, markup } from "../markup.ts";
import { circumstances, evidenceBlocks, requirementText, subjectTitle } from "../test-facts.ts";

/** Further cases of a cell show only their message and files, or a page of many hosts would be slow to open. */
const maxWhole = 2;

/** One requirement in one report. Anything but a clean pass is a button that opens its evidence. */
export function cellContent(report: TestReport, requirement: string, id: string): Markup {
  const results = report.results.filter(
    (result) => result.requirement === requirement && result.status !== "not-applicable",
  );
  if (results.length === 0) return markup`<span class="none" role="img" aria-label="not run">–</span>`;
  const others = results.filter(({ status }) => status !== "pass");
  if (others.length === 0) return markup`<span class="pass">✓ ${results.length} pass</span>`;

  const failed = others.filter(({ status }) => status === "fail" || status === "expected-failure").length;
  const [kind, label] =
    failed > 0
      ? ["fail", `✗ ${failed} of ${results.length} fail`]
      : ["gap", `? ${others.length} of ${results.length} unseen`];
  return markup`<button class="${kind}" popovertarget="${id}">${label}</button>
<div popover id="${id}" role="dialog" aria-labelledby="${id}-title">
<button popovertarget="${id}" popovertargetaction="hide" autofocus>Close</button>
<h2 id="${id}-title">${subjectTitle(report)}: ${requirement}</h2>
<p>${requirementText(requirement)}<br>${circumstances(report).join(", ")}</p>${others.map(evidence)}</div>`;
}

function evidence(result: CaseResult, index: number): Markup {
  const { id, status, message, baselineReason } = result;
  // The rerun command names the paths of whoever made the report.
  const blocks = evidenceBlocks(result).filter(
    ([title]) => index < maxWhole || !/^(expected|observed)$/.test(title),
  );
  return markup`
<h3>${id} (${status})</h3><div class="message">${message}</div>${baselineReason && markup`<p>Why: ${baselineReason}</p>`}
${blocks.map(figure)}`;
}
