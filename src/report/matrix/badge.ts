import { makeBadge } from "badge-maker";
import type { ProfileVerdict, TestReport } from "../../../spec/generated/test-report.ts";
import { printable } from "../../printable.ts";
import { subjectTitle } from "../test-facts.ts";

const worstFirst: ProfileVerdict["verdict"][] = ["failing", "partial", "conformant"];
const colors = { failing: "#b42318", partial: "#946200", conformant: "#1a7f37" };

function worstVerdict(reports: TestReport[]): ProfileVerdict["verdict"] {
  const verdicts = reports.flatMap(({ summary }) => summary.profiles.map(({ verdict }) => verdict));
  return worstFirst.find((verdict) => verdicts.includes(verdict)) ?? "partial";
}

/** One badge for a host's reports on any number of Pi versions. The worst of them speaks. */
export function badge(reports: [TestReport, ...TestReport[]]): string {
  const musts = reports.flatMap(({ results }) =>
    results.filter(({ level, status }) => level === "MUST" && status !== "not-applicable"),
  );
  const ids = new Set(musts.map(({ id }) => id));
  const unproved = new Set(musts.filter(({ status }) => status !== "pass").map(({ id }) => id));
  const verdict = worstVerdict(reports);
  const label = printable(subjectTitle(reports[0])).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  return makeBadge({
    label,
    message: `${verdict}, ${ids.size - unproved.size}/${ids.size} MUST`,
    color: colors[verdict],
  });
}
