import { timelineStyle } from "../timeline/assets.ts";

export const style = `${timelineStyle}
main > p, #legend { max-width: 60rem; }
a { color: light-dark(#0969da, #79c0ff); }
dl { display: grid; grid-template-columns: 6.5rem 1fr; gap: .25rem .75rem; }
dt { font-weight: 600; }
dd { margin: 0; }
h3 { margin: 1rem 0 .25rem; font-size: 1rem; }
#legend > summary { font-weight: 600; }
fieldset { flex: 1 1 100%; min-width: 0; margin: 0; padding: 0; border: 0; }
legend { float: left; width: 11rem; padding: .2rem 0; font-weight: 600; }
fieldset label { display: inline-block; padding: .2rem .8rem .2rem 0; white-space: nowrap; }
#choose output { flex: 1 1 100%; padding: .5rem .75rem; background: var(--panel); border-radius: .3rem; white-space: pre-line; overflow-wrap: anywhere; }
[hidden] { display: none !important; }
table { border-collapse: separate; border-spacing: 0; width: 100%; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { position: sticky; top: 0; z-index: 1; vertical-align: bottom; background: var(--page); }
th:first-child { box-sizing: border-box; font-weight: 600; overflow-wrap: anywhere; }
th :is(small, code, details) { display: block; font-weight: 400; }
#scores { margin-bottom: 2rem; }
#scores th:first-child { width: 29%; }
#scores th :is(code, details) { font-size: .75rem; }
#scores code { user-select: all; word-break: break-all; }
#scores td { overflow-wrap: anywhere; }
#scores [data-column] { width: 5.6rem; padding-inline: .15rem; font-size: .85rem; overflow-wrap: normal; }
#scores td > button { display: block; width: 100%; min-height: 3.2rem; max-width: none; border-color: transparent; color: inherit; }
#scores td > button small { display: block; color: inherit; }
.kept { background: light-dark(#c9f0d1, #12351f); }
.unshown { background: var(--unsure-fill); }
.failed { background: light-dark(#ffd7d5, #4a1a1f); }
.features { display: flex; flex-wrap: wrap; gap: .2rem; margin: 0; padding: 0; list-style: none; font-size: .8rem; }
.features li { padding: 0 .45rem; background: var(--panel); border: 1px solid var(--line); border-radius: .7rem; }
.features button { padding: 0; border: 0; background: none; color: var(--unsure); text-decoration: underline; }
.features .broken button { color: var(--bad); }
.wide { max-height: 96vh; overflow: auto; }
#requirements thead th { overflow-wrap: anywhere; min-width: 6.5rem; }
#requirements th:first-child { position: sticky; left: 0; width: 29rem; min-width: min(17rem, 38vw); background: var(--page); }
#requirements thead th:first-child { z-index: 2; }
#requirements td { white-space: nowrap; }
#requirements .profile > * { background: var(--panel); font-weight: 600; }
button { cursor: pointer; }
td > button { border: 1px solid currentColor; border-radius: .3rem; padding: .05rem .45rem; }
button.fail { background: var(--bad-fill); }
button.gap { background: var(--unsure-fill); }
[popover] { box-sizing: border-box; width: min(56rem, 96vw); max-height: 90vh; padding: 1rem; overflow-wrap: anywhere; color: var(--text); background: var(--page); border: 1px solid var(--line); border-radius: .5rem; }
[popover]::backdrop { background: #0008; }
[popover] h2 { margin: 0; font-size: 1.1rem; }
[popover] > ul { padding-left: 1rem; }
[popover] > ul > li { margin: .6rem 0; }
[popover] li > button { display: block; max-width: 100%; margin-top: .2rem; text-align: left; }
[popover] > button { position: sticky; top: 0; z-index: 1; float: right; margin-left: .5rem; }
@media (max-width: 56rem) {
  legend { float: none; width: auto; }
  #requirements th small span, #scores thead { display: none; }
  #scores, #scores tbody { display: block; }
  #scores tr { display: flex; flex-wrap: wrap; gap: .3rem 2px; padding: .6rem 0; border-top: 1px solid var(--line); }
  #scores tr > * { flex: 1 1 100%; min-width: 0; padding: 0; border: 0; }
  #scores [data-column] { display: flex; flex: 1 1 3.5rem; flex-direction: column; padding: 0; font-size: .72rem; text-align: center; }
  #scores [data-column]::before { content: attr(data-column); font-weight: 600; }
  #scores td > button { flex: 1; padding: .2rem .1rem; }
}
`;

export const script = `
const { choose, narrow } = document.forms;
const wordsIn = (form) => form.elements.words.value.toLowerCase().split(/\\s+/);
const holds = (element, words) => words.every((word) => element.textContent.toLowerCase().includes(word));
const hosts = [...document.querySelectorAll("#scores tbody tr")].map((row) => ({ row, ...JSON.parse(row.dataset.facts) }));

function chooseHosts() {
  const needs = new FormData(choose).getAll("needs");
  const named = hosts.filter(({ row }) => holds(row.cells[0], wordsIn(choose)));
  const fitting = named.filter(({ has }) => needs.every((need) => has.includes(need)));
  const open = named.filter((host) => !fitting.includes(host) && needs.every((need) => [...host.has, ...host.may].includes(need)));
  const shown = new Set(fitting.map(({ row }) => row.dataset.host));
  for (const each of document.querySelectorAll("[data-host]")) each.hidden = !shown.has(each.dataset.host);
  const names = (some) => some.map(({ row }) => row.dataset.name).join(", ");
  const isSome = fitting.length > 0 && (needs.length > 0 || fitting.length < hosts.length);
  choose.querySelector("output").value =
    fitting.length + " of " + hosts.length + (hosts.length === 1 ? " host" : " hosts") + (isSome ? ": " + names(fitting) : "") + "." +
    (open.length > 0 ? "\\nNot shown either way: " + names(open) + "." : "");

  const order = choose.elements.order.value;
  const rankOf = ({ ranks, has }) => ranks[order] ?? [Number(has.includes(order))];
  const compare = (left, right) => rankOf(right).map((number, at) => number - rankOf(left)[at]).find(Boolean) ?? 0;
  document.querySelector("#scores tbody").append(...hosts.toSorted(compare).map(({ row }) => row));
  chooseRequirements();
}

function chooseRequirements() {
  const { level, failing } = narrow.elements;
  let shown = 0;
  for (const group of document.querySelectorAll("#requirements tbody")) {
    const rows = [...group.querySelectorAll("[data-level]")];
    for (const row of rows) {
      const fits = holds(row.cells[0], wordsIn(narrow)) && ["", row.dataset.level].includes(level.value);
      row.hidden = !fits || (failing.checked && !row.querySelector("td:not([hidden]) > .fail"));
      if (!row.hidden) shown++;
    }
    group.hidden = rows.every((row) => row.hidden);
  }
  narrow.querySelector("output").value = shown + (shown === 1 ? " requirement" : " requirements");
}

async function unpackTimelines({ target }) {
  const places = target.matches("[popover]") ? [...target.querySelectorAll("[data-timeline]")] : [];
  if (places.length === 0) return;
  const bytes = Uint8Array.from(atob(target.parentElement.dataset.timelines), (character) => character.charCodeAt(0));
  const timelines = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  // rolecall escaped each text in them, as it did in the rest of the page.
  for (const place of places) if (place.isConnected) place.outerHTML = timelines[place.dataset.timeline];
}

choose.addEventListener("input", chooseHosts);
narrow.addEventListener("input", chooseRequirements);
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("toggle", unpackTimelines, true);
// Tab must not move on behind open evidence.
document.addEventListener("focusin", ({ target }) => {
  const open = [...document.querySelectorAll(":popover-open")];
  if (!open.some((each) => each.contains(target))) for (const each of open) each.hidePopover();
  if (!target.matches("table :focus-visible")) return;
  // The heads stay in view, and must not cover what has the focus.
  const { offsetHeight, offsetWidth } = target.closest("table").querySelector("th");
  (target.closest(".wide") ?? document.documentElement).style.scrollPadding = offsetHeight + 8 + "px 8px 8px " + (offsetWidth + 8) + "px";
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
});
// A browser may restore the form only after this script has run.
addEventListener("pageshow", chooseHosts);
chooseHosts();
`;
