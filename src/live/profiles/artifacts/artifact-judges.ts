import { join } from "node:path";
import { artifactFiles } from "../../../../spec/profiles/artifacts/protocol.ts";
import { isObject, type JsonObject, parseObject } from "../../../base/json.ts";
import type { CaseRun, Inspections } from "../case-run.ts";
import { failsWith, type Judgement } from "../judgement.ts";
import { differences } from "./edits.ts";
import { contentOf, fingerprintOf, sha256 } from "./files.ts";
import { invalidRecords } from "./records.ts";
import { type Subagent, Subagents } from "./subagents.ts";

export function untouched(fingerprints: Map<string, string>): Judgement {
  const changed = [...fingerprints].filter(([path, fingerprint]) => fingerprintOf(path) !== fingerprint);
  return failsWith(changed.map(([path]) => `${path} was changed or removed.`));
}

export function savedEntryOf(run: CaseRun): unknown {
  const subagents = run.state(Subagents);
  const states = parseObject(contentOf(subagents.places.stateFile)?.toString() ?? "")?.states;
  return isObject(states) ? states[subagents.get().id] : undefined;
}

export const artifactJudges = {
  artifact(run, expected) {
    const { summary, isError, events, outputHistory } = run.latest("readArtifact");
    const reading = { ...summary, isError, events, outputHistory };
    return failsWith(differences(reading, run.state(Subagents).expand(expected), "The reading"));
  },
  artifactText(run, expected) {
    const { holds = [], lacks = [], outputBytesAtMost = Infinity } = run.state(Subagents).expand(expected);
    const { text, summary } = run.latest("readArtifact");
    const outputBytes = Buffer.byteLength(String(summary.output));
    return failsWith([
      ...holds.filter((part) => !text.includes(part)).map((part) => `The model is not shown "${part}".`),
      ...lacks.filter((part) => text.includes(part)).map((part) => `The model is shown "${part}".`),
      ...(outputBytes > outputBytesAtMost
        ? [`The output has ${outputBytes} bytes, over ${outputBytesAtMost}.`]
        : []),
    ]);
  },
  eventBatch(run, { events, skipped, cursorAfterRow, isPartial }) {
    const subagents = run.state(Subagents);
    const { offsets } = subagents.get();
    const batch = run.latest("readEvents");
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
  loggedRows(run, expected) {
    const subagents = run.state(Subagents);
    const subagent = subagents.get();
    const rows = subagent.writtenRows().map((row) => row ?? { type: "(not JSON)" });
    return failsWith([
      ...rows.flatMap((row) => invalidRecords({ [String(row.type)]: [row] })),
      ...(new Set(rows.map(({ eventId }) => eventId)).size < rows.length
        ? ["Two rows share an eventId."]
        : []),
      ...differences(
        rows.map((row) => ({ ...row, text: verifiedSnapshot(subagent, row) })),
        subagents.expand(expected),
        "The log",
      ),
    ]);
  },
  turnIdsAreUserEntries(run) {
    const entry = savedEntryOf(run);
    const lines =
      contentOf(isObject(entry) ? String(entry.sessionFile) : "")
        ?.toString()
        .split("\n") ?? [];
    const userIds = lines
      .map(parseObject)
      .flatMap((line) => (isObject(line?.message) && line.message.role === "user" ? [line.id] : []));
    return failsWith(differences(run.state(Subagents).get().startedTurns(), userIds, "The turn ids"));
  },
  filesUntouched: (run) => untouched(run.state(Subagents).artifactFingerprints),
} satisfies Partial<Inspections>;

function verifiedSnapshot({ folder }: Subagent, { eventId, output }: JsonObject): string | undefined {
  if (!isObject(output)) return undefined;
  const path = join(folder, artifactFiles.snapshots, `${eventId}.md`);
  const content = contentOf(path);
  const isIntact =
    output.path === path &&
    content &&
    content.length === output.bytes &&
    sha256(content) === String(output.sha256).toLowerCase();
  return isIntact ? content.toString() : "(a snapshot that fails its checks)";
}
