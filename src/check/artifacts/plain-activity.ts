import { artifactLimits, eventVersion, idCharacters } from "../../../spec/artifact-protocol.ts";

const { eventIdLength, turnIdLength, toolLength, textLength } = artifactLimits;

const id = (longest: number): string => `[${idCharacters}]{1,${longest}}`;
const optionalText = (key: string, longest: number): string =>
  String.raw`(?:,"${key}":"[^"\\\0-\x1f]{0,${longest}}")?`;

const plainActivity = new RegExp(
  [
    String.raw`^\{"version":${eventVersion},"eventId":"${id(eventIdLength)}","turnId":"(${id(turnIdLength)})"`,
    String.raw`,"ts":[1-9]\d{0,15},"type":"tool_activity","status":"running","phase":"(?:start|end)"`,
    optionalText("tool", toolLength),
    optionalText("summary", textLength),
    String.raw`\}$`,
  ].join(""),
);

/**
 * The turn of a faultless `tool_activity` row that is spelt as hosts spell it. Most of a log is such rows,
 * and matching one costs a fraction of parsing it. Any other line gives undefined, and is parsed in full.
 */
export function turnOfPlainActivity(line: string): string | undefined {
  return plainActivity.exec(line)?.[1];
}
