/** For any page with entries that open to a timeline. */
export const timelineStyle = `
summary { cursor: pointer; padding: .2rem 0; }
.entry { border-top: 1px solid var(--line); }
.entry > summary { padding: .45rem 0; }
.entry > summary b { font-weight: 600; }
.entry[open] { padding-bottom: 1.25rem; }
.message { margin: .25rem 0; padding: .5rem .75rem; border-left: 3px solid; background: var(--unsure-fill); }
.message.fail { background: var(--bad-fill); }
.test { --lane: var(--quiet); }
.user { --lane: light-dark(#8250df, #d2a8ff); }
.parent { --lane: light-dark(#0969da, #79c0ff); }
.child { --lane: var(--good); }
.process { --lane: light-dark(#0b6b75, #56d4dd); }
.lanes { margin: .75rem 0; padding: .5rem 1rem .25rem .6rem; max-height: 50vh; overflow: hidden auto; background: var(--panel); border-radius: .3rem; }
.lane, .axis { display: grid; grid-template-columns: 7.5rem 1fr; align-items: center; }
.axis small { display: flex; justify-content: space-between; }
.lane b, .events b { color: var(--lane); font-weight: 600; }
.lane svg { width: 100%; height: 1.5rem; overflow: visible; }
.lane line { stroke: var(--lane); stroke-width: 4; opacity: .4; }
.lane .open { stroke-dasharray: 4 6; }
.lane circle { fill: var(--lane); stroke: var(--panel); }
.lane .alarming circle { fill: var(--bad); r: 7px; }
.events { margin: 0; padding: 0; list-style: none; }
.events > li { display: grid; grid-template-columns: 3.4rem 7rem minmax(0, 1fr); gap: 0 .6rem; align-items: baseline; padding: .25rem .4rem; border-left: 3px solid var(--lane); scroll-margin: 30vh; }
.events > li > small { text-align: right; font-variant-numeric: tabular-nums; }
.events > li:target { background: var(--unsure-fill); }
.events > .alarming > span { color: var(--bad); font-weight: 600; }
.events figure { grid-column: 3; margin: .15rem 0; font-size: .85rem; }
.events figure summary { color: var(--quiet); }
.events pre { padding: .3rem .5rem; }
.events figure:has(details[open]) > pre, body:not(.whole) .minor { display: none; }
@media (max-width: 40rem) {
  .lane, .axis { grid-template-columns: 6.75rem 1fr; }
  .events > li { display: block; }
  .events > li > :is(small, b) { margin-right: .4rem; }
}
`;

export const style = `
body { max-width: 72rem; overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; }${timelineStyle}`;

export const script = `
const form = document.forms[0];
function filter() {
  const { words, status, minor } = form.elements;
  const wanted = words.value.toLowerCase().split(/\\s+/);
  const entries = [...document.querySelectorAll(".entry")];
  for (const entry of entries) {
    const text = entry.querySelector("summary").textContent.toLowerCase();
    entry.hidden = !wanted.every((word) => text.includes(word)) || !["", entry.dataset.status].includes(status.value);
  }
  document.body.classList.toggle("whole", minor.checked);
  document.querySelector("output").value = entries.filter((entry) => !entry.hidden).length + " of " + entries.length;
}
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
filter();
`;
