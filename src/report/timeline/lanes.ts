// One trace on a page: a lane for each who took part, and below them the events in order.
import type { Trace } from "../../../spec/generated/trace.ts";
import { groupBy } from "../../base/group-by.ts";
import { type Markup, markup } from "../markup.ts";
import { type Block, caveatsOf, type Lane, type Row, rowsOf, seconds } from "./rows.ts";

/** With an id, its mark on a lane links to its place in the list. */
type PlacedRow = Row & { id?: string };

const laneOrder: Lane["kind"][] = ["test", "user", "parent", "child", "process"];

const briefEnd = 40;

const classesOf = ({ lane, isAlarming, isMinor }: Row): string =>
  [lane.kind, isAlarming && "alarming", isMinor && "minor"].filter(Boolean).join(" ");

/** `id` is the page's name for this timeline. */
export function timeline(trace: Trace, id: string): Markup {
  const rows = rowsOf(trace).map((row, index) => ({ ...row, id: `${id}-${index}` }));
  return drawn(rows, caveatsOf(trace));
}

/** For a page of many. It has no minor row, whole text or link, and only the ends of a long run. */
export function briefTimeline(trace: Trace): Markup {
  const rows = rowsOf(trace)
    .filter(({ isMinor }) => !isMinor)
    .map((row) => ({ ...row, blocks: row.blocks.map((block) => ({ ...block, isShortened: false })) }));
  const leftOut = rows.splice(briefEnd, Math.max(0, rows.length - 2 * briefEnd)).length;
  const caveats =
    leftOut > 0
      ? [`Only the first and last ${briefEnd} events are shown, and not the ${leftOut} between.`]
      : [];
  return drawn(rows, [...caveatsOf(trace), ...caveats]);
}

function drawn(rows: PlacedRow[], caveats: string[]): Markup {
  const endMs = rows.reduce((latest, { ms }) => Math.max(latest, ms), 1);
  const lanes = [...groupBy(rows, ({ lane }) => lane.name).values()].sort(
    ([left], [right]) =>
      laneOrder.indexOf(left.lane.kind) - laneOrder.indexOf(right.lane.kind) ||
      (left.lane.kind === "child"
        ? left.lane.name.localeCompare(right.lane.name, "en", { numeric: true })
        : 0),
  );
  return markup`${caveats.map((caveat) => markup`<p>${caveat}</p>`)}
<div class="lanes" role="group" aria-label="Lanes">${lanes.map((each) => laneOf(each, endMs))}
<div class="axis"><span></span><small><span>0 s</span><span>${seconds(endMs)} s</span></small></div></div>
<ol class="events">${rows.map(item)}</ol>`;
}

/** The page's policy allows no inline style, so positions are attributes of an SVG. The list is the keyboard's way. */
function laneOf(rows: [PlacedRow, ...PlacedRow[]], endMs: number): Markup {
  const [first] = rows;
  const at = ({ ms, id }: PlacedRow): string => `${((100 * ms) / endMs).toFixed(id ? 2 : 0)}%`;
  const marks = rows.map((row) => {
    const mark = markup`<circle cx="${at(row)}" cy="50%" r="5"/>`;
    return row.id
      ? markup`<a href="#${row.id}" tabindex="-1" class="${classesOf(row)}"><title>${seconds(row.ms)} s: ${row.says}</title>${mark}</a>`
      : markup`<g class="${classesOf(row)}">${mark}</g>`;
  });
  const last = at(rows.at(-1) ?? first);
  const runsOn = rows.findLast(({ isRunning }) => isRunning !== undefined)?.isRunning;
  return markup`
<div class="lane ${first.lane.kind}${rows.every(({ isMinor }) => isMinor) && " minor"}"><b>${first.lane.name}</b><svg aria-hidden="true"><line x1="${at(first)}" x2="${last}" y1="50%" y2="50%"/>${runsOn && markup`<line class="open" x1="${last}" x2="100%" y1="50%" y2="50%"><title>Its exit was not seen.</title></line>`}${marks}</svg></div>`;
}

function item(row: PlacedRow): Markup {
  return markup`
<li${row.id && markup` id="${row.id}"`} class="${classesOf(row)}"><small>${seconds(row.ms)}</small><b>${row.lane.name}</b><span>${row.says}</span>${row.blocks.map(blockOf)}</li>`;
}

function blockOf({ title, text, brief, isShortened }: Block): Markup {
  const whole = markup`<details><summary>All ${text.length} characters</summary><pre>\n${text}</pre></details>`;
  // A browser drops one line break at the start of a pre.
  return markup`<figure>${title && markup`<figcaption>${title}</figcaption>`}<pre>\n${brief}</pre>${isShortened && whole}</figure>`;
}
