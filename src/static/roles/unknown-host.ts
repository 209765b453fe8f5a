import type { Code } from "../../../spec/diagnostics/index.ts";
import type { Finding } from "../../base/diagnostics/finding.ts";
import { severityOf } from "../../base/diagnostics/to-diagnostics.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Analysis } from "./analyse.ts";
import type { Reader } from "./dialects/reader.ts";

/** Faults of the file itself, which no host's own keys or tools can explain. */
const formCodes: Code[] = ["file-empty", "file-encoding", "file-unreadable", "limit-exceeded"];

/** Without a near miss to suggest, these are most likely the unknown host's own words. */
const vocabularyCodes: Code[] = ["unknown-key", "unknown-tool", "invalid-value"];

/** What is wrong on every known host, as one finding of each host for each faulty line, and without repairs. */
export function commonFindings({ findings, text, outline }: Analysis, readers: Reader[]): Finding[] {
  const lineOf = ({ start }: Finding): number => text.lastIndexOf("\n", start - 1);
  const faults = findings.filter(
    (finding) =>
      finding.code === "frontmatter-missing" ||
      (severityOf(finding) !== "info" &&
        (!vocabularyCodes.includes(finding.code) || finding.hint?.startsWith("Did you mean"))),
  );
  return [...groupBy(faults, lineOf).values()].flatMap((ofLine) => {
    const ofHosts = [...groupBy(ofLine, ({ host }) => host).values()].map(([first]) => first);
    if (ofLine[0].host !== undefined && ofHosts.length < readers.length) return [];
    const weight = ({ code }: Finding): number =>
      code === "tools-limit-ignored" ? readers.length : ofHosts.filter((each) => each.code === code).length;
    const usual = ofHosts.reduce((best, each) => (weight(each) > weight(best) ? each : best));
    const isNoKey = outline?.strays.some(({ start }) => start === usual.start);
    const failsEverywhere = ofHosts.every((each) => severityOf(each) === "error");
    // No host can take a limit from a line that is no key.
    const isCertain = isNoKey
      ? failsEverywhere || (usual.code === "tools-limit-ignored" && severityOf(usual) === "error")
      : failsEverywhere && formCodes.includes(usual.code);
    // Some hosts take a bare prompt for a role.
    const severity = isCertain ? "error" : usual.code === "frontmatter-missing" ? "info" : "warning";
    return ofHosts.map(({ host, effect }) => ({
      ...usual,
      host,
      effect,
      severity,
      repairs: [],
      fix: undefined,
    }));
  });
}
