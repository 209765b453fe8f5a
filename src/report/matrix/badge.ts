import { makeBadge } from "badge-maker";
import type { CaseResult, ProfileVerdict, TestReport } from "../../../spec/generated/test-report.ts";
import { groupBy } from "../../base/group-by.ts";
import { printable } from "../../base/printable.ts";
import { subjectTitle } from "../test-facts.ts";
import { scoreOf } from "./scores.ts";

const worstFirst: ProfileVerdict["verdict"][] = ["failing", "partial", "conformant"];
const colors = { low: "#b42318", fair: "#946200", high: "#1a7f37", none: "#59636e" };

const xmlText = (text: string): string => printable(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");

function worstVerdict(reports: TestReport[]): ProfileVerdict["verdict"] {
  const verdicts = reports.flatMap(({ summary }) => summary.profiles.map(({ verdict }) => verdict));
  return worstFirst.find((verdict) => verdicts.includes(verdict)) ?? "partial";
}

function worstOfEach(reports: TestReport[]): CaseResult[] {
  const ran = reports.flatMap(({ results }) => results.filter(({ status }) => status !== "not-applicable"));
  return [...groupBy(ran, ({ id }) => id).values()].flatMap(
    (all) => all.find(({ status }) => status !== "pass") ?? all[0] ?? [],
  );
}

/** One badge for a host's reports on any number of Pi versions. The worst of them speaks. */
export function badge(reports: [TestReport, ...TestReport[]]): string {
  const musts = reports.flatMap(({ results }) =>
    results.filter(({ level, status }) => level === "MUST" && status !== "not-applicable"),
  );
  const ids = new Set(musts.map(({ id }) => id));
  const unproved = new Set(musts.filter(({ status }) => status !== "pass").map(({ id }) => id));
  const verdict = worstVerdict(reports);
  const { passed, judged, grade } = scoreOf(worstOfEach(reports));
  const pis = [...new Set(reports.flatMap(({ versions }) => versions.pi ?? []))];
  const message = [
    `${passed}/${judged} passed`,
    `${verdict}, ${ids.size - unproved.size}/${ids.size} MUST`,
    pis.length > 0 ? `Pi ${pis.join(", ")}` : "adapter",
  ];
  return makeBadge({
    label: xmlText(subjectTitle(reports[0])),
    message: xmlText(message.join(" · ")),
    color: colors[grade],
  });
}
