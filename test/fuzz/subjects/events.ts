import { isDeepStrictEqual as isSame } from "node:util";
import { EventReader } from "../../../reference/artifacts/event-reader.ts";
import { artifactFiles, artifactLimits, eventTypes } from "../../../spec/profiles/artifacts/protocol.ts";
import { jsonBytes, parsed, schemaOf, validatorOf, valueLike } from "../json-text.ts";
import { fromBytes, Random } from "../random.ts";
import { must } from "../run.ts";
import { scratchFile } from "../scratch-file.ts";

const schemaName = (type) => `${type.replace("_", "-")}-event`;
const schemas = Object.fromEntries(eventTypes.map((type) => [type, schemaOf(schemaName(type))]));
const writtenForms = Object.fromEntries(eventTypes.map((type) => [type, validatorOf(schemaName(type))]));
const isAccepted = validatorOf("accepted-event");

/** The protocol counts UTF-16 units, where the schemas count characters. */
function isWritten(event) {
  const { textLength, toolLength } = artifactLimits;
  const { summary = "", message = "", errorMessage = "", tool = "" } = event;
  return (
    writtenForms[event.type](event) &&
    Math.max(summary.length, message.length, errorMessage.length) <= textLength &&
    tool.length <= toolLength
  );
}

function drain(reader, seen) {
  for (let mayHaveMore = true; mayHaveMore; ) {
    const batch = reader.poll();
    seen.push(...batch.records, ...batch.issues);
    ({ mayHaveMore } = batch);
  }
  return seen;
}

/** A log grows in pieces, and what its reader returns is held against the finished lines. */
export function eventReader() {
  const file = scratchFile(artifactFiles.log);
  const row = (random) => `${jsonBytes(random, valueLike(random, schemas[random.pick(eventTypes)]))}\n`;
  return {
    close: file.close,
    generate: (random) => row(random) + (random.oneIn(5) ? row(random).slice(0, random.below(400)) : ""),
    check(bytes) {
      const random = Random.of(bytes);
      const cuts = random
        .upTo(random.oneIn(3) ? 3 : 0, () => random.below(bytes.length))
        .sort((left, right) => left - right);
      const seen = [];
      let reader = new EventReader(file.folder);
      for (const cut of [...cuts, bytes.length]) {
        file.hold(bytes.slice(0, cut));
        if (random.oneIn(3)) reader = new EventReader(file.folder, reader.cursor);
        drain(reader, seen);
      }
      const lines = bytes.split("\n").slice(0, -1);
      must(reader.cursor === bytes.lastIndexOf("\n") + 1, "the cursor rests after the last finished line");
      if (lines.length > artifactLimits.issuesPerBatch) return "more lines than issues";
      must(seen.length === lines.length, "each finished line gives one event or one issue");
      seen.sort((left, right) => left.startOffset - right.startOffset);
      for (const [index, { event, startOffset, endOffset }] of seen.entries()) {
        must(bytes.slice(startOffset, endOffset) === `${lines[index]}\n`, "offsets frame their line");
        checkRow(parsed(fromBytes(lines[index])), event);
      }
      return seen[0]?.event ? "event" : "skipped";
    },
  };
}

function checkRow(row, event) {
  must(isAccepted(row) === (event !== undefined), "a row is returned if, and only if, its schema accepts it");
  if (!event) return;
  must(isWritten(event), "an event has its written form");
  must(
    ["type", "eventId", "turnId", "ts"].every((key) => event[key] === row[key]),
    "an event keeps its ids",
  );
  must(!writtenForms[row.type](row) || !isWritten(row) || isSame(event, row), "a faultless row is unchanged");
}
