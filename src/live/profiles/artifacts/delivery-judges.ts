import type { CompletionManifest } from "../../../../spec/generated/delivery-records.ts";
import { isObject, type JsonObject } from "../../../base/json.ts";
import type { CaseRun, Inspections } from "../case-run.ts";
import { failsWith, holdsIf, type Judgement, unknown } from "../judgement.ts";
import { savedEntryOf, untouched } from "./artifact-judges.ts";
import { differences } from "./edits.ts";
import { contentOf } from "./files.ts";
import { hasAdvice, manifestFlaws } from "./manifest-flaws.ts";
import { invalidRecords, jsonLines } from "./records.ts";
import { stateFlaws } from "./state-flaws.ts";
import { Subagents } from "./subagents.ts";

/** Inspections the records of each manifest, once every manifest has proved sound. */
function judgeManifests(run: CaseRun, compare: (records: JsonObject[][]) => string[]): Judgement {
  const { manifests: observed, entries } = run.latest("deliver");
  const invalid = invalidRecords({ manifests: observed });
  if (invalid.length > 0) return failsWith(invalid);
  const manifests = observed as unknown as CompletionManifest[];
  const flaws = manifests.flatMap((manifest) =>
    manifestFlaws(manifest, entries, run.state(Subagents).outputs),
  );
  return failsWith([...flaws, ...compare(manifests.map(({ content }) => jsonLines(content)))]);
}

/** The texts of a record, those of its references included. */
function textsIn(value: unknown): string[] {
  return typeof value === "object" && value !== null
    ? Object.values(value).flatMap(textsIn)
    : [String(value)];
}

export const deliveryJudges = {
  stateUntouched: (run) => untouched(run.state(Subagents).stateFingerprints),
  savedEntry: (run, expected) =>
    failsWith(differences(savedEntryOf(run), run.state(Subagents).expand(expected), "The saved entry")),
  savedStateSound: (run) => failsWith(stateFlaws(run.state(Subagents).places)),
  loadedState: (run, expected) =>
    failsWith(
      differences(run.latest("loadState").state, run.state(Subagents).expand(expected), "The loaded state"),
    ),
  loadedEntry(run, expected) {
    const subagents = run.state(Subagents);
    const states = run.latest("loadState").state?.states;
    return failsWith(
      differences(
        isObject(states) ? states[subagents.get().id] : undefined,
        subagents.expand(expected),
        "The loaded entry",
      ),
    );
  },
  completionEntries(run, expected) {
    const { entries } = run.latest("deliver");
    return failsWith([
      ...invalidRecords({ entries }),
      ...differences(entries, run.state(Subagents).expand(expected), "The session's list of entries"),
    ]);
  },
  announced(run, expected) {
    const subagents = run.state(Subagents);
    const wanted =
      typeof expected === "number"
        ? expected
        : subagents.expand(expected).map((text) => {
            const [name, turnId] = text.split("/");
            return { sourceId: subagents.get(name).id, ...(turnId && { turnId }) };
          });
    return judgeManifests(run, (records) => differences(records.flat(), wanted, "What was announced"));
  },
  manifests(run, expected) {
    const wanted = run.state(Subagents).expand(expected);
    const observed = run.latest("deliver").manifests;
    return judgeManifests(run, (manifests) => {
      const described = manifests.map((records, index) => {
        const text = typeof wanted === "number" ? undefined : wanted[index]?.holds;
        return {
          records: records.length,
          hasAdvice: hasAdvice(String(observed[index]?.content)),
          hasReferences: records.some(({ references }) => Array.isArray(references) && references.length > 0),
          holds: text && textsIn(records).some((value) => value.includes(text)) ? text : undefined,
        };
      });
      return differences(described, wanted, "The list of manifests");
    });
  },
  manifestsOfGroup(run, expected) {
    const manifests = run.latest("deliver").manifests as unknown as CompletionManifest[];
    const countOf = (group: string): number =>
      manifests.filter(({ details }) => details.groups.includes(group)).length;
    return judgeManifests(run, () =>
      Object.entries(expected).flatMap(([group, count]) =>
        differences(countOf(group), count, `The number of manifests for the group ${group}`),
      ),
    );
  },
  failedSends(run, expected) {
    const { failedSends } = run.latest("deliver");
    if (failedSends === undefined) return unknown("The target does not count the manifests that failed.");
    return failsWith(differences(failedSends, expected, "The number of attempts to send"));
  },
  manualReceipts(run, expected) {
    const subagents = run.state(Subagents);
    const copies = {
      "The session's list of receipts": run.latest("deliver").receipts,
      "The ledger": jsonLines(contentOf(subagents.places.receiptLedger)?.toString() ?? ""),
    };
    return failsWith(
      Object.entries(copies).flatMap(([place, all]) => {
        const receipts = all.filter(({ reason }) => reason === "manual");
        return [...invalidRecords({ receipts }), ...differences(receipts, subagents.expand(expected), place)];
      }),
    );
  },
  deliveryProblem(run, expected) {
    const problems = run.state(Subagents).problems.splice(0);
    const said = problems.map(({ cause, message }) => `${cause} (${message})`).join(", ") || "nothing";
    if (typeof expected === "object" && "naming" in expected) {
      const { naming } = run.state(Subagents).expand(expected);
      return holdsIf(
        problems.some(({ message }) => naming.every((word) => message.split(/\W/).includes(word))),
        `The host reported ${said}, where the case expects a message that names ${naming.join(", ")}.`,
      );
    }
    const causes = [expected].flat();
    const isMet =
      expected === "none"
        ? problems.length === 0
        : problems.some(({ cause }) => expected === "any" || causes.includes(cause));
    // The host did refuse, in words that its description does not sort.
    if (
      !isMet &&
      expected !== "none" &&
      !run.target.isReference &&
      problems.some(({ cause }) => cause === "other")
    )
      return unknown(
        `The host reported ${said}, and rolecall cannot tell whether that is ${causes.join(" or ")}.`,
      );
    return holdsIf(isMet, `The host reported ${said}, where the case expects ${causes.join(" or ")}.`);
  },
  subagentGone: (run, expected) =>
    holdsIf(
      run.latest("cancelSubagent").isGone === expected,
      `The subagent's process ${expected ? "still runs" : "was ended"}.`,
    ),
} satisfies Partial<Inspections>;
