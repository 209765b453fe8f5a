import { toDiagnostics } from "../../../src/base/diagnostics/to-diagnostics.ts";
import { checkRole, repairSource } from "../../../src/static/roles/check-role.ts";
import { fromBytes, Random } from "../random.ts";
import { roleBytes } from "../role-text.ts";
import { must } from "../run.ts";
import { readers } from "./dialects.ts";

/** The whole of `check` and `check --fix` on one file, for one or two hosts. */
export function roleChecker() {
  return {
    // It is no parser, and an input costs it twenty readings.
    share: 1 / 25,
    generate: (random) => fromBytes(roleBytes(random, random.pick(readers))),
    check(text) {
      const random = Random.of(text);
      const chosen = new Set([random.pick(readers), ...random.upTo(1, () => random.pick(readers))]);
      const context = { readers: [...chosen], stem: "r", isInPack: false };
      const { findings, readings } = checkRole({ text }, context);
      const isInText = ({ start, end }) => start >= 0 && start <= end && end <= text.length;
      must(
        findings.every((finding) => isInText(finding) && isInText(finding.fix ?? finding)),
        "spans are in the text",
      );
      const diagnostics = toDiagnostics(findings, "r.md", text);
      for (const [host, { refusals }] of readings) {
        const isError = ({ severity, hosts }) => severity === "error" && hosts?.includes(host);
        must(refusals.length === 0 || diagnostics.some(isError), "a refused file has an error");
      }
      const fixed = repairSource({ text }, context);
      must(findings.some(({ fix }) => fix) === (fixed !== undefined), "it repairs what it offers to");
      if (fixed === undefined) return findings.length === 0 ? "clean" : "faulty";
      must(repairSource({ text: fixed }, context) === undefined, "one run repairs all that it can");
      for (const [host, after] of checkRole({ text: fixed }, context).readings) {
        const before = readings.get(host);
        const wasLimited = before.refusals.length === 0 && before.tools !== null;
        const meansEveryTool = /\*|all/i.test(text);
        must(!wasLimited || meansEveryTool || after.tools !== null, "a repair lifts no tool limit");
      }
      return "repaired";
    },
  };
}
