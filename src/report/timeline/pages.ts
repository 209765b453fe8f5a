// The self-contained pages of some traces and of a test report. Both are a list whose entries open to a timeline.
import { basename } from "node:path";
import type { CaseResult, TestReport } from "../../../spec/generated/test-report.ts";
import { exitCode } from "../../base/exit-code.ts";
import { plural } from "../diagnostics-text.ts";
import { figure, htmlPage } from "../html-page.ts";
import { type Markup, markup } from "../markup.ts";
import { packRoleLines } from "../pack-roles.ts";
import {
  applies,
  circumstances,
  evidenceBlocks,
  requirementText,
  statusCounts,
  statusWords,
  subjectTitle,
} from "../test-facts.ts";
import { closingFacts, gapsOf, losses } from "../test-findings.ts";
import { testVerdict, verdictSentence } from "../verdict.ts";
import { script, style } from "./assets.ts";
import { timeline } from "./lanes.ts";
import type { SavedTrace, TraceOf } from "./read-traces.ts";

interface Entry {
  title: string;
  remark: string;
  /** Absent for a trace that names no result. */
  status?: string;
  content: (id: string) => Markup;
}

const worstFirst = ["fail", "error", "not-observable", "expected-failure"];
const rankOf = ({ status = "" }: Pick<Entry, "status">): number =>
  worstFirst.includes(status) ? worstFirst.indexOf(status) : worstFirst.length;
const classOf = (status: string): string => (status === "pass" ? "pass" : status === "fail" ? "fail" : "gap");

export function tracesPage(traces: SavedTrace[]): string {
  const entries = traces.map(({ file, trace }): Entry => {
    const results = (trace.results ?? []).toSorted((left, right) => rankOf(left) - rankOf(right));
    const messages = results.map(
      ({ id, status, message }) =>
        markup`<div class="message ${classOf(status)}">${id !== trace.title && `${id}: `}${message}</div>`,
    );
    return {
      title: trace.title,
      remark: basename(file),
      status: results[0]?.status,
      content: (id) => markup`${messages}${timeline(trace, id)}`,
    };
  });
  return page(`rolecall: ${plural(traces.length, "trace")}`, markup``, entries);
}

export function testPage(report: TestReport, { traceOf }: { traceOf: TraceOf }): string {
  const { results, summary, notes, driving = [] } = report;
  const verdict = testVerdict(report);
  const lists: [title: string, lines: string[]][] = [
    ["Lost since the baseline", losses(report)],
    ["Out of date in the baseline", summary.staleBaseline.map(({ id, message }) => `${id}. ${message}`)],
    ["Notes", notes],
    [
      "How rolecall drove this host",
      driving.map(({ topic, text, origin }) => `${topic}: ${text} (${origin})`),
    ],
    ...gapsOf(report),
  ];
  const roles = packRoleLines(report);
  const counts = statusCounts(results).map(({ text }) => text);
  const profiles = summary.profiles.map(({ profile, verdict }) => `${profile}: ${verdict}`);
  const heading = markup`<p>${circumstances(report).join(", ")}</p>
<h2 class="${verdict.exitCode === exitCode.ok ? "pass" : "fail"}">${verdictSentence(verdict)}</h2>
<p>${counts.join(", ")}<br>${profiles.join("; ")}</p>${roles.length > 0 && markup`<pre>${roles.join("\n")}</pre>`}${lists.map(
    ([title, lines], index) =>
      lines.length > 0 &&
      markup`
<details${index < 3 && markup` open`}><summary>${title}</summary><ul>${lines.map((line) => markup`<li>${line}</li>`)}</ul></details>`,
  )}`;
  const mustsFirst = results.filter(applies).sort((left, right) => left.level.localeCompare(right.level));
  const entries = mustsFirst.map((result) => ({
    title: result.id,
    remark: result.level,
    status: result.status,
    content: (id: string) => caseContent(result, traceOf, id),
  }));
  return page(`rolecall: ${report.subject.kind} ${subjectTitle(report)}`, heading, entries);
}

function caseContent(result: CaseResult, traceOf: TraceOf, id: string): Markup {
  const { status, message, level, requirement, baselineReason } = result;
  const trace = traceOf(result);
  const blocks = [...evidenceBlocks(result), ...closingFacts(result, true)];
  const lack = result.trace
    ? "Its trace is gone, or a later run has replaced it."
    : status === "pass" && "To open a pass, run with --trace DIR.";
  return markup`${message && markup`<div class="message ${classOf(status)}">${message}</div>`}
<p>${level}: ${requirementText(requirement, result)}</p>${baselineReason && markup`<p>The baseline accepts it: ${baselineReason}</p>`}
${result.evidence && markup`<details${!trace && markup` open`}><summary>What was expected and observed</summary>${blocks.map(figure)}</details>`}
${trace ? timeline(trace, id) : lack && markup`<p>${lack}</p>`}`;
}

function page(title: string, heading: Markup, entries: Entry[]): string {
  const ordered = entries.toSorted((left, right) => rankOf(left) - rankOf(right));
  const statuses = [...new Set(ordered.flatMap(({ status }) => status ?? []))];
  const wordsFor = (status: string): string =>
    (Object.hasOwn(statusWords, status) && statusWords[status]) || status;
  const failures = entries.filter(({ status }) => status === "fail").length;
  const items = ordered.map(({ title, remark, status, content }, index) => {
    const isOpen = entries.length === 1 || (status === "fail" && failures === 1);
    return markup`
<details class="entry" data-status="${status}"${isOpen && markup` open`}><summary>${status && markup`<span class="${classOf(status)}">${wordsFor(status)}</span> `}<b>${title}</b> <small>${remark}</small></summary>
${content(`e${index}`)}</details>`;
  });
  const content = markup`${heading}
<form role="search">
<label>Find <input name="words" type="search"></label>
<label>Result <select name="status"><option value="">any${statuses.map((status) => markup`<option value="${status}">${wordsFor(status)}`)}</select></label>
<label><input name="minor" type="checkbox"> Show repeated commands, and what the judges read</label>
<output aria-live="polite"></output>
</form>${items}`;
  return htmlPage(title, content, { style, script });
}
