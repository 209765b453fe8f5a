// The exit code of each command that is no run of the suite, with the words that explain it.
import { learnCommand, settingsFileName } from "../../spec/check-constants.ts";
import type { CheckReport } from "../../spec/generated/check-report.ts";
import type { Comparison } from "../../spec/generated/comparison.ts";
import type { CompatReport } from "../../spec/generated/compat-report.ts";
import type { ConvertReport } from "../../spec/generated/convert-report.ts";
import type { MigrateReport } from "../../spec/generated/migrate-report.ts";
import type { RolesReport } from "../../spec/generated/roles-report.ts";
import type { TestRolesReport } from "../../spec/generated/test-roles-report.ts";
import type { SeverityCounts } from "../base/diagnostics/finding.ts";
import { groupBy } from "../base/group-by.ts";
import { inWords } from "../base/phrases.ts";
import type { SmokeStage } from "../live/runner/smoke-check.ts";
import { plural } from "../report/diagnostics-text.ts";
import { failed, passed, unproved, type Verdict } from "../report/verdict.ts";

/** Undefined where there is no error and no warning. */
function onDiagnostics(
  { errors, warnings }: SeverityCounts,
  strict: boolean | undefined,
  next: string,
  adjective = "",
): Verdict | undefined {
  const warned = plural(warnings, `${adjective}warning`);
  if (errors > 0) return failed(plural(errors, `${adjective}error`), next);
  if (warnings === 0) return undefined;
  return strict
    ? failed(`${warned}, which --strict counts`, next)
    : passed(`no ${adjective}errors, and ${warned}, which only --strict counts`, next);
}

function howToMend(diagnostics: CheckReport["diagnostics"]): string {
  const { code } =
    diagnostics.find(({ severity }) => severity === "error") ??
    diagnostics.find(({ severity }) => severity === "warning") ??
    {};
  return `Mend what is marked above. "rolecall explain ${code}" gives the reason, with a good example.`;
}

export function checkVerdict(
  { diagnostics, files, changes, summary, unknownHost }: CheckReport,
  { strict, updateBaseline }: { strict?: boolean; updateBaseline?: boolean },
): Verdict {
  const { baselined, fixable } = summary;
  const adjective = baselined ? "new " : "";
  const repair = changes?.length
    ? "Run again with --fix, and without --diff, to make the repairs."
    : "Run again with --diff to see the repairs, or with --fix to make them.";
  const next = fixable > 0 ? repair : howToMend(diagnostics);
  const hasRoles = files.some(({ file }) => file.endsWith(".md"));
  const found = onDiagnostics(summary, strict, next, adjective);
  if (unknownHost && !found?.exitCode) {
    const nameIt = `Run "${learnCommand}", or name the host with --host or under "hosts" in ${settingsFileName}.`;
    return strict
      ? unproved(
          `the host is unknown, so a lost limit would not show${updateBaseline ? ", and the baseline was not written" : ""}`,
          nameIt,
        )
      : passed(`no ${adjective}errors, but the host is unknown, so a lost limit would not show`, nameIt);
  }
  const verdict =
    found ??
    passed(
      files.length > 0 ? `no ${adjective}errors` : "there is nothing to check",
      hasRoles
        ? 'To see what each role really gets, run "rolecall test roles", or "rolecall test pack" for a pack.'
        : undefined,
    );
  return baselined ? { ...verdict, why: `${verdict.why}; ${baselined} known` } : verdict;
}

export function rolesVerdict(
  { diagnostics, summary }: RolesReport,
  isMissing: boolean,
  strict?: boolean,
): Verdict {
  if (isMissing)
    return failed(
      "the host will not load that role",
      'Mend what is said above, or run "rolecall roles" to see the roles that it will load.',
    );
  return (
    onDiagnostics(summary, strict, howToMend(diagnostics)) ??
    passed(
      "no errors",
      'This was read from files. "rolecall test roles" launches your roles, and shows what each gets.',
    )
  );
}

export function testRolesVerdict({ roles, summary }: TestRolesReport, strict?: boolean): Verdict {
  const verdict = onDiagnostics(summary, strict, "Mend what is marked above.");
  if (verdict?.exitCode) return verdict;
  if (summary.roles === 0)
    return unproved("no role was launched", 'Run "rolecall roles" to see where your host looks for roles.');
  if (summary.unproved > 0)
    return unproved(
      `what a child gets was not shown for ${plural(summary.unproved, "part")} of the set-up`,
      "Remove the cause that is given above.",
    );
  const counts = [
    ...groupBy(
      roles.flatMap(({ compared = [] }) => compared),
      (part) => part,
    ),
  ].map(([part, each]) => `the ${part} of ${each.length}`);
  const compared =
    counts.length > 0 ? `rolecall compared ${inWords(counts)}` : "there was nothing to compare";
  return verdict ?? passed(`every role started, and ${compared}`);
}

export function compatVerdict({ diagnostics, summary }: CompatReport, strict?: boolean): Verdict {
  const verdict = onDiagnostics(
    summary,
    strict,
    "Mend or remove the packages that are named above, and run again.",
  );
  if (verdict?.exitCode) return verdict;
  if (summary.packages === 0)
    return unproved("no package was checked", "Name the folders of the packages to check.");
  if (diagnostics.some(({ code }) => code === "package-unchecked"))
    return unproved(
      "a package could not be checked",
      "Remove the cause that is given above, or name the other packages' folders.",
    );
  return verdict ?? passed("the packages load together, and nothing clashes");
}

export function compareVerdict(
  { regressions }: Comparison,
  doubt: string | undefined,
  strict?: boolean,
): Verdict {
  const counted = regressions.filter(({ level }) => strict || level === "MUST").length;
  const next = '"rolecall report" on the later report shows the evidence for each failure.';
  const lost = regressions.filter(({ before }) => before === "found").map(({ id }) => id);
  if (lost.length > 0) return failed(`the host has lost ${inWords(lost)}`, next);
  if (counted > 0) return failed(`${plural(counted, strict ? "case" : "MUST case")} got worse`, next);
  if (doubt) return unproved(doubt, "Compare two runs of the same cases, in which most of them could run.");
  return regressions.length > 0
    ? passed(
        `no MUST case got worse, and ${plural(regressions.length, "SHOULD case")} did, which only --strict counts`,
        next,
      )
    : passed("no case got worse");
}

export function migrateVerdict({ summary: { changes, written, decisions } }: MigrateReport): Verdict {
  if (decisions > 0)
    return failed(
      `${plural(decisions, "decision")} left to you`,
      'Settle what stands under "Needs a decision", and run again.',
    );
  if (written < changes)
    return passed(
      "nothing needs a decision",
      "Run again with --write to make the changes, each after a backup.",
    );
  return passed(
    "nothing is left to change",
    written > 0 ? 'Upgrade the host, and run "rolecall check".' : undefined,
  );
}

export function convertVerdict(
  { to, files, summary }: ConvertReport,
  out: string,
  strict?: boolean,
): Verdict {
  const lossy = files.filter(({ lost }) => lost.length > 0).length;
  const losses = `something was lost in ${plural(lossy, "file")}`;
  if (summary.refused > 0)
    return failed(
      `${plural(summary.refused, "file")} could not be converted`,
      "Remove the cause that is given under each, and run again.",
    );
  if (strict && lossy > 0)
    return failed(
      `${losses}, which --strict counts`,
      "Read the losses above. If you can do without them, leave out --strict.",
    );
  return passed(
    lossy > 0 ? `every file was converted, and ${losses}` : "every file was converted whole",
    `Read the files in ${out}, and put them where ${to} looks for roles.`,
  );
}

export function smokeVerdict(stages: SmokeStage[]): Verdict {
  const next =
    'The protocol is in docs/adapters.md, and "rolecall schema operations" prints each input and output.';
  const failure = stages.find(({ status }) => status === "fail");
  if (failure) return failed(`the adapter failed at ${failure.name}`, next);
  const gap = stages.find(({ status }) => status !== "pass");
  return gap
    ? unproved(`${gap.name} could not be judged`, next)
    : passed("the adapter speaks the protocol", '"rolecall test adapter" runs the whole suite on it.');
}
