// What a cell opens to. Each dialog stands outside the tables, so that no filter hides it.
import { gzipSync } from "node:zlib";
import type { CaseResult } from "../../../spec/generated/test-report.ts";
import { groupBy } from "../../base/group-by.ts";
import { plural } from "../diagnostics-text.ts";
import { figure } from "../html-page.ts";
import { type Markup, markup } from "../markup.ts";
import {
  circumstances,
  inputBlocks,
  observationBlocks,
  requirementText,
  subjectTitle,
} from "../test-facts.ts";
import { gistOf } from "../test-findings.ts";
import { briefTimeline } from "../timeline/lanes.ts";
import type { Row } from "./rows.ts";
import { areaOf, hasFailed, scoreOf, worstFirst } from "./scores.ts";
import { isUnusual } from "./unusual.ts";

const longestSentence = 240;
const longestBlock = 2000;

/** `topic` is a column or a requirement. A case of one's own may name it, so it is not put in as it is. */
export const dialogId = ({ index }: Row, topic: string): string =>
  `h${index}-${topic.replace(/[^a-z0-9-]/g, (character) => `_${character.charCodeAt(0)}_`)}`;

const cut = (text: string, longest: number): string =>
  text.length > longest ? `${text.slice(0, longest)} […]` : text;
const sentenceOf = ({ message }: CaseResult): string => cut(gistOf(message), longestSentence);
const caseName = ({ id, requirement }: CaseResult): string => id.replace(`${requirement}/`, "");

function remarkOn(result: CaseResult): string {
  if (!hasFailed(result)) return "not shown";
  return isUnusual(result) ? "unusual input" : "ordinary input";
}

/** The dialogs of one host, with the timelines that the page's script unpacks when one is opened. */
export function evidenceOf(row: Row, columns: string[]): Markup {
  const timelines: string[] = [];
  const byArea = groupBy(row.results, areaOf);
  const dialogs = [
    ...columns.flatMap((area) => (byArea.has(area) ? areaDialog(row, area, byArea.get(area) ?? []) : [])),
    ...[...groupBy(worstFirst(row.results), ({ requirement }) => requirement).values()].map((results) =>
      requirementDialog(row, results, timelines),
    ),
  ];
  // As plain HTML, they would make the page several times as large.
  const packed = timelines.length > 0 && gzipSync(JSON.stringify(timelines), { level: 9 }).toString("base64");
  return markup`<div data-timelines="${packed}">${dialogs}</div>`;
}

function dialog(row: Row, topic: string, content: Markup): Markup {
  const id = dialogId(row, topic);
  return markup`
<div popover id="${id}" role="dialog" aria-labelledby="${id}-title"><button popovertarget="${id}" popovertargetaction="hide" autofocus>Close</button><h2 id="${id}-title">${subjectTitle(row.report)}: ${topic}</h2>${content}</div>`;
}

function areaDialog(row: Row, area: string, results: CaseResult[]): Markup {
  const { passed, judged } = scoreOf(results);
  const items = [...groupBy(worstFirst(results), ({ requirement }) => requirement)].map(
    ([requirement, [first, ...others]]) => markup`
<li><b class="${hasFailed(first) ? "fail" : "gap"}">${first.level}, ${remarkOn(first)}:</b> ${sentenceOf(first)} <button popovertarget="${dialogId(row, requirement)}">${requirement}${others.length > 0 && `, ${others.length + 1} cases`}</button></li>`,
  );
  const content = markup`<p>${passed} of ${plural(judged, "judged case")} passed.<br>${circumstances(row.report).join(", ")}</p><ul>${items}</ul>`;
  return dialog(row, area, content);
}

function requirementDialog(row: Row, results: [CaseResult, ...CaseResult[]], timelines: string[]): Markup {
  const [first] = results;
  const failures = results
    .filter(hasFailed)
    .map((result) => failure(row, result, result === first, timelines));
  const gaps = [
    ...groupBy(
      results.filter((result) => !hasFailed(result)),
      sentenceOf,
    ),
  ].map(
    ([sentence, alike]) =>
      markup`<p><b class="gap">Not shown:</b> ${alike.map(caseName).join(", ")}. ${sentence}</p>`,
  );
  const content = markup`<p>${first.level}: ${requirementText(first.requirement, first)}</p>${failures}${gaps}`;
  return dialog(row, first.requirement, content);
}

function failure(row: Row, result: CaseResult, isOpen: boolean, timelines: string[]): Markup {
  const { message, baselineReason } = result;
  const sentence = sentenceOf(result);
  const trace = row.traceOf(result);
  // The rerun command is left out, since it names the paths of whoever made the report.
  const blocks = [...inputBlocks(result), ...(trace ? [] : observationBlocks(result))];
  const place = timelines.length;
  if (trace) {
    const events = trace.events.filter(
      (event) => event.kind !== "file" || result.evidence?.input[event.path] !== event.content,
    );
    timelines.push(briefTimeline({ ...trace, events }).text);
  }
  return markup`
<details class="entry"${isOpen && markup` open`}><summary>${sentence} <small>${caseName(result)}, ${remarkOn(result)}</small></summary>${
    message.trim() !== sentence && markup`<div class="message fail">${cut(message, longestBlock)}</div>`
  }${baselineReason && markup`<p>Why: ${baselineReason}</p>`}${blocks.map(([title, text]) => figure([title, cut(text, longestBlock)]))}${
    trace
      ? markup`<h3>Timeline</h3><div data-timeline="${place}">The timeline needs JavaScript.</div>`
      : markup`<p>There is no timeline, since no trace was found for this report.</p>`
  }</details>`;
}
