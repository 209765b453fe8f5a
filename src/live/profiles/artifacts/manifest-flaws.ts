import type { CompletionManifest } from "../../../../spec/generated/delivery-records.ts";
import { deliveryLimits, manifestTag } from "../../../../spec/profiles/delivery/protocol.ts";
import { type JsonObject, parseObject } from "../../../base/json.ts";
import type { Seen } from "../seen.ts";
import { differences } from "./edits.ts";
import { jsonLines } from "./records.ts";

// A shorter text could be part of a path or an id by chance.
const shortestTellingOutput = 8;

export function hasAdvice(content: string): boolean {
  const betweenTags = content.trim().split("\n").slice(1, -1);
  return betweenTags.some((line) => line.trim() !== "" && !parseObject(line));
}

/** What no manifest may do, beyond its schema. */
export function manifestFlaws(
  seen: Seen,
  { content, details }: CompletionManifest,
  entries: JsonObject[],
): string[] {
  const flaws: string[] = [];
  const bytes = seen.bytesOf(content);
  if (bytes > deliveryLimits.manifestBytes) flaws.push(`A manifest has ${bytes} bytes.`);
  for (const output of seen.since().need("subagents", {}).outputs)
    if (output.length >= shortestTellingOutput && content.includes(output))
      flaws.push(`A manifest holds the output "${output}".`);
  if (content.split(`</${manifestTag}>`).length > 2) flaws.push("A manifest's tag is closed before its end.");

  const announced = details.completionIds.map((id) =>
    entries.find(({ completionId }) => completionId === id),
  );
  if (!announced.every((entry) => entry !== undefined))
    return [...flaws, "A manifest announces a completion that has no entry."];
  const records = announced.map(({ completionId, source, sourceId, turnId = null, status }) => ({
    completionId,
    source,
    sourceId,
    turnId,
    status,
  }));
  const groups = new Set(announced.flatMap(({ groupId }) => groupId ?? []));
  return [
    ...flaws,
    ...differences(jsonLines(content), records, "A manifest's list of records"),
    ...differences(details.groups.toSorted(), [...groups].sort(), "A manifest's list of groups"),
  ];
}
