import { htmlPage } from "../html-page.ts";
import { markup } from "../markup.ts";
import { script, style } from "./assets.ts";
import { evidenceOf } from "./evidence.ts";
import { columnsOf, hostForm, hostTable, legend } from "./host-table.ts";
import { requirementTable } from "./requirement-table.ts";
import type { Row } from "./rows.ts";

/** One self-contained page: a row for each report, and then a column of requirements for each. */
export function matrixPage(rows: Row[]): string {
  const columns = columnsOf(rows);
  const madeBy = new Set(
    rows.map(({ report: { versions } }) =>
      [`rolecall ${versions.rolecall}`, versions.revision && `revision ${versions.revision}`]
        .filter(Boolean)
        .join(", "),
    ),
  );
  const content = markup`<p>A host adds subagents to the Pi coding agent. rolecall launched roles on each of these with a scripted model, and judged what the children got and what the parent was told. Tick what you need, and open a cell to see why it has its colour.</p>
${legend(columns)}
${hostForm(columns)}
${hostTable(rows, columns)}
<h2>Each requirement</h2>
<p>This table has the hosts that you chose above. A dash means that the requirement was not run or does not apply.</p>
${requirementTable(rows.filter(({ whyNotRun }) => !whyNotRun))}
<p>Tested with ${[...madeBy].join("; ")}.</p>
${rows.map((row) => evidenceOf(row, columns))}`;
  return htmlPage("rolecall matrix", content, { style, script });
}
