// The keys beyond a role's name, description and list that are worth a launch, each with its values.
import { parentModelWord } from "../../../spec/dialects/parts/conversion.ts";
import { permissionKeys, readOnlyKeys, thinkingLevels } from "../../../spec/profiles/catalog/vocabulary.ts";
import { bare } from "../../base/suggest.ts";
import {
  anyNumber,
  anyText,
  deniedSample,
  type Form,
  limitKey,
  line,
} from "../../static/roles/learnt/forms.ts";
import { limitKindOf } from "../../static/roles/meaning.ts";
import type { Shipped } from "../discovery/shipped.ts";

const mostOwnKeys = 40;

const flags = ["true", "false"];

/** Keys that roles have on many hosts and agents. A flag is set only here, as one of the host's own may do real work. */
const commonValues: Record<string, string[]> = {
  model: [parentModelWord, "sonnet", "opus", "haiku"],
  thinking: thinkingLevels,
  mode: ["subagent", "primary"],
  color: [],
  skills: [],
  extensions: flags,
  // In step with `disabled`, so that neither hides the other in a shared sample.
  enabled: flags.toReversed(),
  disabled: flags,
  hidden: flags,
  interactive: flags,
  spawning: flags,
  "auto-exit": flags,
};

const commonLimitKeys = [
  ...["tools", "allowed-tools", "allowedTools", "allowed_tools"],
  ...["disallowedTools", "disallowed_tools", "deny-tools", "excludeTools", "exclude_tools"],
  ...readOnlyKeys,
  ...permissionKeys,
];

const isLimit = (key: string): boolean =>
  limitKindOf(key) !== undefined || [...readOnlyKeys, ...permissionKeys].includes(bare(key));

/** The keys that its own roles and manual show, and those that its code takes from something like frontmatter. */
export function ownKeys(shipped: Shipped): string[] {
  const taken = shipped.words(/(?:frontmatter|fm)(?:\??\.\w+(?![\w(])|\[["'][\w-]+["']\])/);
  const keys = [
    ...shipped.lines(() => true).map(([key]) => key),
    ...taken.flatMap((each) => /[.["']([\w-]+)\W*$/.exec(each)?.[1] ?? []),
  ];
  return [...new Set([...Object.keys(commonValues), ...keys])];
}

/** Lines in groups, each of which has a key at most once and so fits into one role. */
export function lineGroups(keys: string[]): Form[][] {
  const ofKeys = keys
    .filter((key) => !isLimit(key))
    .slice(0, Object.keys(commonValues).length + mostOwnKeys)
    .map((key) => [
      // A value that means nothing says little of a key that chooses among sets of tools.
      ...(/tool|access|profile|preset|sandbox/i.test(key) ? [] : [anyText(key), anyNumber(key)]),
      ...(Object.hasOwn(commonValues, key) ? (commonValues[key] ?? []) : []).map((value) => line(key, value)),
    ]);
  const longest = Math.max(...ofKeys.map(({ length }) => length));
  return Array.from({ length: longest }, (_, index) => ofKeys.flatMap((forms) => forms[index] ?? []));
}

export function limitGroup(keys: string[], toolsKey: string, isBesideList: boolean): Form[] {
  const limits = new Set([...commonLimitKeys, ...keys.filter(isLimit)]);
  limits.delete(toolsKey);
  return [...limits].map((key) => {
    const form = limitKey(key, isBesideList);
    return { ...form, sample: { ...form.sample, values: { [key]: limitValue(key) } } };
  });
}

function limitValue(key: string): string | string[] {
  if (readOnlyKeys.includes(bare(key))) return "true";
  if (permissionKeys.includes(bare(key))) return "\n  bash: deny\n  edit: deny\n  write: deny";
  return limitKindOf(key) === "allow" ? ["grep", "ls"] : deniedSample;
}
