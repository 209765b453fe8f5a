import type { CompletionManifest } from "../../../../spec/generated/delivery-records.ts";
import { isObject, type JsonObject } from "../../../base/json.ts";
import { failsWith, holdsIf, type Judgement, unknown } from "../judgement.ts";
import type { Judges, Seen } from "../seen.ts";
import { fileIn } from "../seen-file.ts";
import { savedEntryOf, untouched } from "./artifact-judges.ts";
import { differences } from "./edits.ts";
import { hasAdvice, manifestFlaws } from "./manifest-flaws.ts";
import { invalidRecords, jsonLines } from "./records.ts";
import { stateFlaws } from "./state-flaws.ts";
import { SeenCast } from "./subagents.ts";

/** Judges the records of each manifest, once every manifest has proved sound. */
function judgeManifests(seen: Seen, compare: (records: JsonObject[][]) => string[]): Judgement {
  const { manifests: observed, entries } = seen.latest("deliver");
  const invalid = invalidRecords({ manifests: observed });
  if (invalid.length > 0) return failsWith(invalid);
  const manifests = observed as unknown as CompletionManifest[];
  const flaws = manifests.flatMap((manifest) => manifestFlaws(seen, manifest, entries));
  return failsWith([...flaws, ...compare(manifests.map(({ content }) => jsonLines(content)))]);
}

/** The texts of a record, those of its references included. */
function textsIn(value: unknown): string[] {
  return typeof value === "object" && value !== null
    ? Object.values(value).flatMap(textsIn)
    : [String(value)];
}

export const deliveryJudges = {
  stateUntouched: (seen) => untouched(seen, "state"),
  savedEntry: (seen, expected) =>
    failsWith(differences(savedEntryOf(seen), new SeenCast(seen).expand(expected), "The saved entry")),
  savedStateSound: (seen) => failsWith(stateFlaws(seen)),
  loadedState: (seen, expected) =>
    failsWith(
      differences(seen.latest("loadState").state, new SeenCast(seen).expand(expected), "The loaded state"),
    ),
  loadedEntry(seen, expected) {
    const subagents = new SeenCast(seen);
    const states = seen.latest("loadState").state?.states;
    return failsWith(
      differences(
        isObject(states) ? states[subagents.get().id] : undefined,
        subagents.expand(expected),
        "The loaded entry",
      ),
    );
  },
  completionEntries(seen, expected) {
    const { entries } = seen.latest("deliver");
    return failsWith([
      ...invalidRecords({ entries }),
      ...differences(entries, new SeenCast(seen).expand(expected), "The session's list of entries"),
    ]);
  },
  announced(seen, expected) {
    const subagents = new SeenCast(seen);
    const wanted =
      typeof expected === "number"
        ? expected
        : subagents.expand(expected).map((text) => {
            const [name, turnId] = text.split("/");
            return { sourceId: subagents.get(name).id, ...(turnId && { turnId }) };
          });
    return judgeManifests(seen, (records) => differences(records.flat(), wanted, "What was announced"));
  },
  manifests(seen, expected) {
    const wanted = new SeenCast(seen).expand(expected);
    const observed = seen.latest("deliver").manifests;
    return judgeManifests(seen, (manifests) => {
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
  manifestsOfGroup(seen, expected) {
    const manifests = seen.latest("deliver").manifests as unknown as CompletionManifest[];
    const countOf = (group: string): number =>
      manifests.filter(({ details }) => details.groups.includes(group)).length;
    return judgeManifests(seen, () =>
      Object.entries(expected).flatMap(([group, count]) =>
        differences(countOf(group), count, `The number of manifests for the group ${group}`),
      ),
    );
  },
  failedSends(seen, expected) {
    const { failedSends } = seen.latest("deliver");
    if (failedSends === undefined) return unknown("The target does not count the manifests that failed.");
    return failsWith(differences(failedSends, expected, "The number of attempts to send"));
  },
  manualReceipts(seen, expected) {
    const subagents = new SeenCast(seen);
    const copies = {
      "The session's list of receipts": seen.latest("deliver").receipts,
      "The ledger": fileIn(seen, subagents.places.receiptLedger, "rows").part?.filter(isObject) ?? [],
    };
    return failsWith(
      Object.entries(copies).flatMap(([place, all]) => {
        const receipts = all.filter(({ reason }) => reason === "manual");
        return [...invalidRecords({ receipts }), ...differences(receipts, subagents.expand(expected), place)];
      }),
    );
  },
  deliveryProblem(seen, expected) {
    const { problems } = seen.since().need("subagents", { takesProblems: true });
    const said = problems.map(({ cause, message }) => `${cause} (${message})`).join(", ") || "nothing";
    if (typeof expected === "object" && "naming" in expected) {
      const { naming } = new SeenCast(seen).expand(expected);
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
      !seen.setting.isReference &&
      problems.some(({ cause }) => cause === "other")
    )
      return unknown(
        `The host reported ${said}, and rolecall cannot tell whether that is ${causes.join(" or ")}.`,
      );
    return holdsIf(isMet, `The host reported ${said}, where the case expects ${causes.join(" or ")}.`);
  },
  subagentGone: (seen, expected) =>
    holdsIf(
      seen.latest("cancelSubagent").isGone === expected,
      `The subagent's process ${expected ? "still runs" : "was ended"}.`,
    ),
} satisfies Partial<Judges>;
