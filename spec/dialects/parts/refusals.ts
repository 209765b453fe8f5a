// What `check` calls an error on a host, as far as JSON Schema can say it. A test holds the two together.
import {
  limitKeyPattern,
  permissionKeys,
  piTools,
  readOnlyKeys,
  writingTools,
} from "../../profiles/catalog/vocabulary.ts";

const anyOf = (words: string[]): string => `(${words.join("|")})`;
const capitalised = (tool: string): string => tool.charAt(0).toUpperCase() + tool.slice(1);

/** Matches a list, as text or as an array, that has a name of one of these patterns. */
export function listWith(names: string[]): object {
  const text = { type: "string", pattern: `(^|,)\\s*${anyOf(names)}\\s*(,|$)` };
  return { anyOf: [text, { type: "array", contains: text }] };
}

const inCapitals = anyOf(piTools.flatMap((tool) => [capitalised(tool), tool.toUpperCase()]));
const twoInOne = `${anyOf(piTools)}( +${anyOf(piTools)})+`;

/** No host takes a tool by another letter case, or two names without a comma. */
export const misspeltTools = { not: listWith([inCapitals, twoInOne]) };

interface HostsWords {
  /** The limits that it reads beside `tools`. */
  denyKey?: string;
  /** Patterns of what it misreads in `tools`, such as `all`. */
  misread: string[];
  /** Other programs' ways to forbid writing that it does read. */
  reads?: string[];
  /** Further rules, by key. False refuses the key. */
  others?: Record<string, object | false>;
}

/** For a host that ignores unknown keys, and with them any limit in another program's words. */
export function lostLimits({ denyKey, misread, reads = [], others = {} }: HostsWords): object {
  const own = ["tools", ...(denyKey ? [denyKey] : [])];
  const denial = { enum: ["deny", false] };
  const denials = writingTools.map((tool) => ({
    type: "object",
    required: [tool],
    properties: { [tool]: denial },
  }));
  const forbidding: [string, object][] = [
    ...[...readOnlyKeys, "readOnly", "read-only", "read_only"].map((key): [string, object] => [
      key,
      { const: true },
    ]),
    ["permissionMode", { const: "plan" }],
    ...permissionKeys.map((key): [string, object] => [key, { anyOf: denials }]),
  ];
  const ignored = forbidding.filter(([key]) => !reads.includes(key));
  return {
    propertyNames: { anyOf: [{ enum: own }, { not: { type: "string", pattern: limitKeyPattern() } }] },
    allOf: [
      { properties: Object.fromEntries(own.map((key) => [key, misspeltTools])) },
      { properties: { tools: { not: listWith([`-${anyOf(piTools)}`, ...misread]) } } },
      { properties: others },
      {
        if: { properties: { tools: listWith(["edit", "write"]) } },
        then: { properties: Object.fromEntries(ignored.map(([key, value]) => [key, { not: value }])) },
      },
    ],
  };
}
