import { deliveryLimits } from "../../../../spec/delivery-protocol.ts";
import type { CompletionManifest } from "../../../../spec/generated/delivery-records.ts";
import { isObject, type JsonObject, parseObject } from "../../../json.ts";
import type { CaseRun, Judges } from "../../case-run.ts";
import { failsWith, holdsIf, type Judgement } from "../../judgement.ts";
import { savedEntryOf, untouched } from "./artifact-judges.ts";
import { Cast } from "./cast.ts";
import { differences } from "./edits.ts";
import { contentOf } from "./files.ts";
import { invalidRecords } from "./records.ts";

// A shorter text could be part of a path or an id by chance.
const shortestTellingOutput = 8;

const jsonLines = (text: string): JsonObject[] => text.split("\n").map(parseObject).filter(isObject);

/** Judges the records of each manifest, once every manifest has proved sound. */
function judgeManifests(run: CaseRun, compare: (records: JsonObject[][]) => string[]): Judgement {
  const observed = run.latest("deliver").manifests;
  const invalid = invalidRecords({ manifests: observed });
  if (invalid.length > 0) return failsWith(invalid);
  const manifests = observed as unknown as CompletionManifest[];
  const outputs = [...run.state(Cast).outputs].filter(({ length }) => length >= shortestTellingOutput);
  const flaws = manifests.flatMap(({ content, details }) => [
    ...(Buffer.byteLength(content) > deliveryLimits.manifestBytes
      ? [`A manifest has ${Buffer.byteLength(content)} bytes.`]
      : []),
    ...outputs
      .filter((output) => content.includes(output))
      .map((output) => `A manifest holds the output "${output}".`),
    ...differences(
      jsonLines(content).map(({ completionId }) => completionId),
      details.completionIds,
      "A manifest's records",
    ),
  ]);
  return failsWith([...flaws, ...compare(manifests.map(({ content }) => jsonLines(content)))]);
}

export const deliveryJudges = {
  stateUntouched: (run) => untouched(run.state(Cast).stateFingerprints),
  savedEntry: (run, expected) =>
    failsWith(differences(savedEntryOf(run), run.state(Cast).expand(expected), "The saved entry")),
  loadedEntry(run, expected) {
    const cast = run.state(Cast);
    const states = run.latest("loadState").state?.states;
    return failsWith(
      differences(
        isObject(states) ? states[cast.get().id] : undefined,
        cast.expand(expected),
        "The loaded entry",
      ),
    );
  },
  completionEntries(run, expected) {
    const { entries } = run.latest("deliver");
    return failsWith([
      ...invalidRecords({ entries }),
      ...differences(entries, run.state(Cast).expand(expected), "The session's list of entries"),
    ]);
  },
  announced(run, expected) {
    const cast = run.state(Cast);
    const wanted =
      typeof expected === "number"
        ? expected
        : cast.expand(expected).map((text) => {
            const [name, turnId] = text.split("/");
            return { sourceId: cast.get(name).id, ...(turnId && { turnId }) };
          });
    return judgeManifests(run, (records) => differences(records.flat(), wanted, "What was announced"));
  },
  manifests(run, expected) {
    const wanted = run.state(Cast).expand(expected);
    return judgeManifests(run, (manifests) => {
      const described = manifests.map((records, index) => {
        const text = typeof wanted === "number" ? undefined : wanted[index]?.holds;
        return {
          records: records.length,
          hasReferences: records.some(({ references }) => Array.isArray(references) && references.length > 0),
          holds:
            text && records.flatMap(Object.values).some((value) => String(value).includes(text))
              ? text
              : undefined,
        };
      });
      return differences(described, wanted, "The list of manifests");
    });
  },
  manualReceipts(run, expected) {
    const cast = run.state(Cast);
    const copies = {
      "The session's list of receipts": run.latest("deliver").receipts,
      "The ledger": jsonLines(contentOf(cast.places.receiptLedger)?.toString() ?? ""),
    };
    return failsWith(
      Object.entries(copies).flatMap(([place, all]) => {
        const receipts = all.filter(({ reason }) => reason === "manual");
        return [...invalidRecords({ receipts }), ...differences(receipts, cast.expand(expected), place)];
      }),
    );
  },
  deliveryProblem(run, expected) {
    const problems = run.state(Cast).problems.splice(0);
    const said = problems.map(({ cause, message }) => `${cause} (${message})`).join(", ") || "nothing";
    const isMet =
      expected === "none"
        ? problems.length === 0
        : problems.some(({ cause }) => expected === "any" || cause === expected);
    return holdsIf(isMet, `The host reported ${said}, where the case expects ${expected}.`);
  },
  subagentGone: (run, expected) =>
    holdsIf(
      run.latest("cancelSubagent").isGone === expected,
      `The subagent's process ${expected ? "still runs" : "was ended"}.`,
    ),
} satisfies Partial<Judges>;
