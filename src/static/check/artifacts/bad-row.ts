import { type JsonObject, validateAcceptedEvent } from "../../../../reference/artifacts/index.ts";
import { v1 } from "../../../../spec/profiles/artifacts/protocol.ts";
import { messageOf } from "../../../base/errors.ts";
import { describeProblems } from "../../../base/formats/schema-problems.ts";
import { quoted } from "../../../base/phrases.ts";
import type { Place, Tally } from "./tally.ts";

const skipped = "A host skips this line.";

/** Names the cause of a line that is not an event. `row` is what it parsed to, if anything. */
export function reportBadRow(tally: Tally, text: string, row: JsonObject | undefined, place: Place): void {
  if (!row) {
    const isBlank = text.trim() === "";
    tally.add("event-invalid", isBlank ? "blank" : "not-json", place, () =>
      isBlank
        ? { severity: "warning", message: `The line is blank. ${skipped}` }
        : {
            message: `${quoted(text)} is not a JSON object${syntaxErrorIn(text)}. ${skipped}`,
            hint: "Write each row as one JSON object on one line, in one write.",
          },
    );
  } else if (isV1(row)) {
    const describe = (): { message: string; hint: string } => ({
      message: `This "${row.type}" row is of protocol v1. pi-subagentura ${v1.removedIn} and later skip it, so a turn that only such rows record shows no events and is never delivered.`,
      hint: `Collect what you need before upgrading, or keep a copy and read it with ${v1.lastRelease}. Nothing migrates or deletes these rows.`,
    });
    tally.add("event-v1", "", place, describe, 1);
  } else {
    validateAcceptedEvent(row);
    const problems = (validateAcceptedEvent.errors ?? []).filter(({ keyword }) => keyword !== "if");
    const [{ instancePath = "", params = {} } = {}] = problems;
    tally.add("event-invalid", `${instancePath}${params.missingProperty}`, place, () => ({
      message: `This is not a v2 row: ${describeProblems(problems).replaceAll("the top level", "it")} ${skipped}`,
      hint: "The accepted-event schema has the keys that each type of row needs.",
    }));
  }
}

function syntaxErrorIn(text: string): string {
  try {
    JSON.parse(text);
    return "";
  } catch (error) {
    return ` (${messageOf(error)})`;
  }
}

/** A v2 row that only forgot its version still has its ids. */
export function isV1({ version, eventId, type }: JsonObject): boolean {
  return (version ?? 1) === 1 && eventId === undefined && typeof type === "string" && v1.types.includes(type);
}
