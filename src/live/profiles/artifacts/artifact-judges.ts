import { artifactFiles } from "../../../../spec/profiles/artifacts/protocol.ts";
import { isObject, type JsonObject } from "../../../base/json.ts";
import { failsWith, type Judgement } from "../judgement.ts";
import type { Judges, Seen, SeenSubagent } from "../seen.ts";
import { fileIn } from "../seen-file.ts";
import { differences } from "./edits.ts";
import { below } from "./places.ts";
import { invalidRecords } from "./records.ts";
import { SeenCast } from "./subagents.ts";

export function untouched(seen: Seen, of: "artifacts" | "state"): Judgement {
  return failsWith(
    seen
      .since()
      .need("changedFiles", { of })
      .map((path) => `${path} was changed or removed.`),
  );
}

export function savedEntryOf(seen: Seen): unknown {
  const subagents = new SeenCast(seen);
  const states = fileIn(seen, subagents.places.stateFile, "states").part;
  return isObject(states) ? states[subagents.get().id] : undefined;
}

export const artifactJudges = {
  artifact(seen, expected) {
    const { summary, isError, events, outputHistory } = seen.latest("readArtifact");
    const reading = { ...summary, isError, events, outputHistory };
    return failsWith(differences(reading, new SeenCast(seen).expand(expected), "The reading"));
  },
  artifactText(seen, expected) {
    const { holds = [], lacks = [], outputBytesAtMost = Infinity } = new SeenCast(seen).expand(expected);
    const { text, summary } = seen.latest("readArtifact");
    const outputBytes = seen.bytesOf(String(summary.output));
    return failsWith([
      ...holds.filter((part) => !text.includes(part)).map((part) => `The model is not shown "${part}".`),
      ...lacks.filter((part) => text.includes(part)).map((part) => `The model is shown "${part}".`),
      ...(outputBytes > outputBytesAtMost
        ? [`The output has ${outputBytes} bytes, over ${outputBytesAtMost}.`]
        : []),
    ]);
  },
  eventBatch(seen, { events, skipped, cursorAfterRow, isPartial }) {
    const subagents = new SeenCast(seen);
    const { offsets } = subagents.get();
    const batch = seen.latest("readEvents");
    const issues = Array.isArray(skipped)
      ? skipped.map(({ code, row }) => ({
          code,
          ...(row && { startOffset: offsets[row - 1], endOffset: offsets[row] }),
        }))
      : skipped;
    const cursor = offsets[cursorAfterRow ?? (isPartial ? batch.events.length : -1)];
    const count = batch.events.length;
    return failsWith([
      ...differences(batch, subagents.expand({ events, issues, cursor }), "The batch"),
      ...(isPartial && (count === 0 || count === offsets.length - 1)
        ? [`The batch has ${count} of ${offsets.length - 1} rows.`]
        : []),
    ]);
  },
  loggedRows(seen, expected) {
    const subagents = new SeenCast(seen);
    const subagent = subagents.get();
    const rows = subagents.writtenRows(subagent).map((row) => row ?? { type: "(not JSON)" });
    return failsWith([
      ...rows.flatMap((row) => invalidRecords({ [String(row.type)]: [row] })),
      ...(new Set(rows.map(({ eventId }) => eventId)).size < rows.length
        ? ["Two rows share an eventId."]
        : []),
      ...differences(
        rows.map((row) => ({ ...row, text: verifiedSnapshot(seen, subagent, row) })),
        subagents.expand(expected),
        "The log",
      ),
    ]);
  },
  turnIdsAreUserEntries(seen) {
    const entry = savedEntryOf(seen);
    const userIds = (isObject(entry) && fileIn(seen, String(entry.sessionFile), "userEntryIds").part) || [];
    const subagents = new SeenCast(seen);
    return failsWith(differences(subagents.startedTurns(subagents.get()), userIds, "The turn ids"));
  },
  filesUntouched: (seen) => untouched(seen, "artifacts"),
} satisfies Partial<Judges>;

function verifiedSnapshot(
  seen: Seen,
  { folder }: SeenSubagent,
  { eventId, output }: JsonObject,
): string | undefined {
  if (!isObject(output)) return undefined;
  const path = below(folder, artifactFiles.snapshots, `${eventId}.md`);
  const { bytes, part } = fileIn(seen, path, "text");
  const isIntact =
    output.path === path && bytes === output.bytes && part?.sha256 === String(output.sha256).toLowerCase();
  return isIntact ? part?.text : "(a snapshot that fails its checks)";
}
