import { artifactLimits, eventVersion, idCharacters } from "../../../spec/profiles/artifacts/protocol.ts";

const { eventIdLength, turnIdLength, toolLength, textLength } = artifactLimits;

const id = (longest: number): string => `[${idCharacters}]{1,${longest}}`;
const text = (longest: number): string => String.raw`"[^"\\\0-\x1f]{0,${longest}}"`;

/** In the order in which hosts write them. */
const values: Record<string, string> = {
  version: `${eventVersion}`,
  eventId: `"${id(eventIdLength)}"`,
  turnId: `"(${id(turnIdLength)})"`,
  ts: String.raw`[1-9]\d{0,15}`,
  type: '"tool_activity"',
  status: '"running"',
  phase: '"(?:start|end)"',
  tool: text(toolLength),
  summary: text(textLength),
};
const optionalKeys = ["tool", "summary"];

/** Matches plain rows that have these keys in this order, and any other key after them. */
export function plainActivityIn(order: string[]): RegExp {
  const keys = new Set([...order.filter((key) => Object.hasOwn(values, key)), ...Object.keys(values)]);
  const members = [...keys].map((key, index) => {
    const member = `"${key}":${values[key]}`;
    if (index === 0) return member;
    return optionalKeys.includes(key) ? `(?:,${member})?` : `,${member}`;
  });
  return new RegExp(String.raw`^\{${members.join("")}\}$`);
}

const inUsualOrder = plainActivityIn([]);

/**
 * The turn of a faultless `tool_activity` row with no spaces or escapes. Most of a log is such rows,
 * and matching one costs a fraction of parsing it. Any other line gives undefined, and is parsed in full.
 */
export function turnOfPlainActivity(line: string, pattern = inUsualOrder): string | undefined {
  return pattern.exec(line)?.[1];
}
