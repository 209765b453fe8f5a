// The table by which a reader chooses: a row for each host, the form that filters and sorts them, and its legend.
import { groupBy } from "../../base/group-by.ts";
import { plural } from "../diagnostics-text.ts";
import { type Markup, markup } from "../markup.ts";
import { dialogId } from "./evidence.ts";
import { type Feature, featureGroups, features, type Standing, standingOf } from "./features.ts";
import type { Row } from "./rows.ts";
import { areaOf, areas, type Score, scoreOf } from "./scores.ts";

/** The five areas are every host's. Other profiles would make the table too wide for a phone. */
export function columnsOf(rows: Row[]): string[] {
  const present = new Set(rows.flatMap(({ results }) => results.map(areaOf)));
  const common = Object.keys(areas).filter((area) => present.has(area));
  return common.length > 0 ? common : [...present];
}

export function hostForm(columns: string[]): Markup {
  const boxes = (legend: string, choices: Pick<Feature, "name" | "label">[]): Markup => markup`
<fieldset><legend>${legend}</legend>${choices.map(({ name, label }) => markup`<label><input type="checkbox" name="needs" value="${name}"> ${label}</label>`)}</fieldset>`;
  const options = (choices: Pick<Feature, "name" | "label">[]): Markup[] =>
    choices.map(({ name, label }) => markup`<option value="${name}">${label}`);
  const ofColumns = columns.map((column) => ({ name: column, label: column }));
  return markup`<form id="choose" aria-label="Choose hosts">${Object.entries(featureGroups).map(([title, group]) => boxes(title, group))}${boxes("Keeps every MUST on", ofColumns)}
<label>Find a host <input name="words" type="search"></label>
<label>Sort by <select name="order"><option value="">name<option value="date">newest report<option value="all">most columns kept<option value="features">most modes and controls<optgroup label="Best on">${options(ofColumns)}</optgroup><optgroup label="First those with">${options(features)}</optgroup></select></label>
<output aria-live="polite"></output>
</form>`;
}

export function hostTable(rows: Row[], columns: string[]): Markup {
  return markup`<table id="scores">
<thead><tr><th scope="col">Host</th><th scope="col">Modes and controls</th>${columns.map((column) => markup`<th scope="col">${column}</th>`)}</tr></thead>
<tbody>${rows.map((row) => hostRow(row, columns))}</tbody></table>`;
}

function hostRow(row: Row, columns: string[]): Markup {
  const { report, index, whyNotRun } = row;
  const byArea = groupBy(row.results, areaOf);
  const scores = columns.map((column) => [column, scoreOf(byArea.get(column) ?? [])] as const);
  const cells = whyNotRun
    ? markup`<td colspan="${columns.length + 1}" class="gap">Not run: ${whyNotRun}</td>`
    : markup`<td>${featureList(row)}</td>${scores.map(
        ([column, score]) =>
          markup`<td data-column="${column}">${byArea.has(column) ? scoreButton(score, dialogId(row, column)) : markup`<span class="none" role="img" aria-label="not run">–</span>`}</td>`,
      )}`;
  return markup`
<tr data-host="${index}" data-name="${report.subject.name}" data-facts="${JSON.stringify(factsOf(row, scores))}"><th scope="row">${identity(row)}</th>${cells}</tr>`;
}

/** What the page's script filters by, and for each order some numbers, of which the greater come first. */
function factsOf(row: Row, scores: (readonly [string, Score])[]): object {
  const withStanding = (...wanted: Standing[]): string[] =>
    features.filter((feature) => wanted.includes(standingOf(feature, row))).map(({ name }) => name);
  const withGrade = (...wanted: Score["grade"][]): string[] =>
    scores.filter(([, { grade }]) => wanted.includes(grade)).map(([column]) => column);
  const [found, kept] = [withStanding("found", "faulty"), withGrade("kept")];
  const rankOf = ({ grade, musts, passed, judged }: Score): number[] => [
    Number(grade === "kept"),
    Number(judged > 0),
    -musts.failedOnOrdinary,
    -musts.failed,
    -musts.unshown,
    Number((passed / (judged || 1)).toFixed(3)),
  ];
  return {
    has: [...found, ...kept],
    may: [...withStanding("unknown"), ...withGrade("unshown", "none")],
    ranks: {
      ...Object.fromEntries(scores.map(([column, score]) => [column, rankOf(score)])),
      all: [kept.length, ...rankOf(scoreOf(row.results))],
      features: [found.length],
      date: [Date.parse(row.date)],
    },
  };
}

function identity(row: Row): Markup {
  const { subject, versions, notes } = row.report;
  const { name, version, repository, commit, hasChanges } = subject;
  const facts = [
    version,
    commit && `commit ${commit.slice(0, 7)}${hasChanges ? " with changes" : ""}`,
    versions.pi ? `Pi ${versions.pi}` : "adapter",
    row.date,
  ];
  const install = installLine(row);
  return markup`${repository ? markup`<a href="https://${repository}" rel="noreferrer">${name}</a>` : name}<small>${facts.filter(Boolean).join(" · ")}</small>${
    install
      ? markup`<code>${install}</code>`
      : row.installAdvice && markup`<small>${row.installAdvice}</small>`
  }${notes.length > 0 && markup`<details><summary>${plural(notes.length, "note")}</summary>${notes.map((note) => markup`<p>${note}</p>`)}</details>`}`;
}

/** Only for the very files that were tested. Several hosts share a name, so package.json does not say what npm serves. */
function installLine({ report, npm }: Row): string | undefined {
  const { version, repository, commit = "", hasChanges } = report.subject;
  if (npm) return `pi install npm:${npm}@${version}`;
  const isPinned = repository && /^[\da-f]{40}$/.test(commit) && !hasChanges;
  return isPinned ? `pi install git:${repository}@${commit}` : undefined;
}

function featureList(row: Row): Markup {
  const byStanding = groupBy(features, (feature) => standingOf(feature, row));
  const unknown = byStanding.get("unknown") ?? [];
  if (unknown.length === features.length) return markup`<small>The report shows none.</small>`;
  const items = features.flatMap((feature) => {
    const { label, requirement = "" } = feature;
    const standing = standingOf(feature, row);
    if (standing === "found") return markup`<li>${label}</li>`;
    if (standing !== "faulty" && standing !== "broken") return [];
    return markup`<li class="${standing}"><button popovertarget="${dialogId(row, requirement)}">${label}: ${standing === "faulty" ? "has faults" : "does not work"}</button></li>`;
  });
  return markup`<ul class="features">${items}</ul>${unknown.length > 0 && notShown(unknown, row)}`;
}

function notShown(unknown: Feature[], { report }: Row): Markup {
  const reasons = unknown.flatMap(({ name, label }) => {
    const reason = report.features?.find((each) => each.name === name)?.message;
    return reason ? markup`<p>${label}: ${reason}</p>` : [];
  });
  const names = `Not shown: ${unknown.map(({ label }) => label).join(", ")}`;
  return reasons.length > 0
    ? markup`<details><summary>${names}</summary>${reasons}</details>`
    : markup`<small>${names}</small>`;
}

function scoreButton({ grade, passed, judged, musts }: Score, id: string): Markup {
  const verdict = {
    kept: "✓ every MUST",
    failed: `✗ ${plural(musts.failed, "MUST")} failed`,
    unshown: `? ${plural(musts.unshown, "MUST")} not shown`,
    none: "no MUST",
  }[grade];
  const isRare = grade === "failed" && musts.failedOnOrdinary === 0;
  return markup`<button class="${grade}" popovertarget="${id}">${verdict}${isRare && markup`<small>on unusual input</small>`}<small>${passed}/${judged}</small></button>`;
}

export function legend(columns: string[]): Markup {
  const list = (entries: (readonly [string, string])[]): Markup =>
    markup`<dl>${entries.map(([term, meaning]) => markup`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>`;
  const ofColumns = columns.map(
    (column) =>
      [
        column,
        Object.hasOwn(areas, column) ? String(areas[column]) : "The requirements whose ids begin so.",
      ] as const,
  );
  return markup`<details id="legend"><summary>What the columns and colours mean</summary>
${list(ofColumns)}
<p>A MUST is a promise without which you would lose work or a limit. A SHOULD is a lesser fault, and changes no colour.</p>
${list([
  ["✓ green", "Every MUST of the column that applies to this host was seen to hold."],
  [
    "✗ red",
    "So many MUSTs failed. “On unusual input” means that it took an input which few would give, such as a space before a colon.",
  ],
  [
    "? yellow",
    "No MUST failed, but so many were not shown: a case could not be run or seen, or the run left it out.",
  ],
  ["41/45", "The cases that passed, out of those that were judged, SHOULDs included."],
])}${Object.entries(featureGroups).map(([title, group]) => markup`<h3>${title}</h3>${list(group.map(({ label, meaning }) => [label, meaning]))}`)}
<p>A host's row lists those that rolecall found. A filter takes one that “has faults”, but not one that “does not work” or was not shown. The date is the day on which the report was saved. The install line names the release or commit that was tested; rolecall did not run that line.</p></details>`;
}
