import { makeBadge } from "badge-maker";
import type { CaseResult, ProfileVerdict } from "../../../spec/generated/test-report.ts";
import { groupBy } from "../../base/group-by.ts";
import { printable } from "../../base/printable.ts";
import { subjectTitle } from "../test-facts.ts";
import type { Row } from "./rows.ts";
import { scoreOf, worstFirst } from "./scores.ts";

const colors = { failing: "#b42318", partial: "#946200", conformant: "#1a7f37" };

const xmlText = (text: string): string => printable(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");

/** A case of one's own is in no profile, and a run may have judged only some profiles, so the results count too. */
function worstVerdict(rows: Row[], results: CaseResult[]): ProfileVerdict["verdict"] {
  const verdicts = rows.flatMap(({ report }) => report.summary.profiles.map(({ verdict }) => verdict));
  const { grade } = scoreOf(results);
  if (grade === "failed" || verdicts.includes("failing")) return "failing";
  return grade === "kept" && verdicts.length > 0 && !verdicts.includes("partial") ? "conformant" : "partial";
}

/** One badge for a host's reports on any number of Pi versions. The worst of them speaks. */
export function badge(rows: [Row, ...Row[]]): string {
  const label = xmlText(subjectTitle(rows[0].report));
  if (rows.every(({ whyNotRun }) => whyNotRun))
    return makeBadge({ label, message: "not run", color: "#59636e" });
  const byCase = groupBy(
    rows.flatMap(({ results }) => results),
    ({ id }) => id,
  );
  const results = [...byCase.values()].map((all) => worstFirst(all)[0] ?? all[0]);
  const musts = results.filter(({ level }) => level === "MUST");
  const verdict = worstVerdict(rows, results);
  const { passed, judged } = scoreOf(results);
  const pis = [...new Set(rows.flatMap(({ report }) => report.versions.pi ?? []))];
  const message = [
    `${passed}/${judged} passed`,
    `${verdict}, ${scoreOf(musts).passed}/${musts.length} MUST`,
    pis.length > 0 ? `Pi ${pis.join(", ")}` : "adapter",
  ];
  return makeBadge({ label, message: xmlText(message.join(" · ")), color: colors[verdict] });
}
