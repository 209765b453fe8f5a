export const style = `
table { border-collapse: separate; border-spacing: 0; width: 100%; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { position: sticky; background: var(--page); }
thead th { top: 0; z-index: 1; vertical-align: bottom; overflow-wrap: anywhere; min-width: 6.5rem; }
th small { display: block; font-weight: 400; }
th:first-child { left: 0; box-sizing: border-box; width: 29rem; min-width: min(17rem, 38vw); font-weight: 600; overflow-wrap: anywhere; }
thead th:first-child { z-index: 2; }
.wide { max-height: 96vh; overflow: auto; }
#scores { width: auto; margin-bottom: 2rem; }
#scores th { min-width: 0; }
#scores th:first-child { width: auto; }
#scores td > button { display: block; width: 100%; min-width: 5.5rem; max-width: none; border-color: transparent; color: inherit; }
#scores td > button small { display: block; }
.high { background: light-dark(#c9f0d1, #12351f); }
.fair { background: var(--unsure-fill); }
.low { background: light-dark(#ffd7d5, #4a1a1f); }
[popover] li { margin: .4rem 0; }
.profile > * { background: var(--panel); font-weight: 600; }
td { white-space: nowrap; }
td button { border: 1px solid currentColor; border-radius: .3rem; padding: .05rem .45rem; cursor: pointer; }
button.fail { background: var(--bad-fill); }
button.gap { background: var(--unsure-fill); }
[popover] { box-sizing: border-box; width: min(56rem, 94vw); max-height: 86vh; padding: 1.25rem; white-space: normal; overflow-wrap: anywhere; color: var(--text); background: var(--page); border: 1px solid var(--line); border-radius: .5rem; }
[popover]::backdrop { background: #0008; }
[popover] h2 { margin: 0; font-size: 1.1rem; }
[popover] h3 { margin: 1.25rem 0 .25rem; padding-top: .75rem; border-top: 1px solid var(--line); font-size: 1rem; }
[popover] > button { float: right; color: inherit; background: none; }
@media (max-width: 40rem) {
  th small span { display: none; }
  #scores { font-size: .72rem; }
  #scores :is(th, td) { padding: .2rem .1rem; }
  #scores thead th { overflow-wrap: normal; }
  #scores td > button { min-width: 0; padding: .2rem .15rem; white-space: normal; }
}
`;

export const script = `
const form = document.forms[0];
function filter() {
  const { words, level, host, failing } = form.elements;
  const wanted = words.value.toLowerCase().split(/\\s+/);
  for (const cell of document.querySelectorAll("[data-host]")) cell.hidden = host.value !== "" && cell.dataset.host !== host.value;
  let shown = 0;
  for (const group of document.querySelectorAll("#requirements tbody")) {
    const rows = [...group.querySelectorAll("[data-level]")];
    for (const row of rows) {
      const text = row.cells[0].textContent.toLowerCase();
      const fits = wanted.every((word) => text.includes(word)) && ["", row.dataset.level].includes(level.value);
      row.hidden = !fits || (failing.checked && !row.querySelector("td:not([hidden]) > .fail"));
      if (!row.hidden) shown++;
    }
    group.hidden = rows.every((row) => row.hidden);
  }
  document.querySelector("output").value = shown + (shown === 1 ? " requirement" : " requirements");
}
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// Tab must not move on behind open evidence.
document.addEventListener("focusin", ({ target }) => {
  const open = [...document.querySelectorAll(":popover-open")];
  if (!open.some((each) => each.contains(target))) for (const each of open) each.hidePopover();
  if (!target.matches("td > button:focus-visible")) return;
  // The heads stay in view, and must not cover the focused button.
  const { offsetHeight, offsetWidth } = target.closest("table").querySelector("th");
  (target.closest(".wide") ?? document.documentElement).style.scrollPadding = offsetHeight + 8 + "px 8px 8px " + (offsetWidth + 8) + "px";
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
});
filter();
`;
