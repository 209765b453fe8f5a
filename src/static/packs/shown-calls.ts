// The calls of a host's launch tool that a pack's Markdown shows its reader, the parent's model.

import type { Finding, Span } from "../../base/diagnostics/finding.ts";
import { listed, quoted } from "../../base/phrases.ts";
import { missingRole } from "../roles/checks/unknown-reference.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import type { Shipped } from "../roles/file-on-host.ts";

interface ShownKey extends Span {
  name: string;
  /** 1 for the call's own arguments. */
  depth: number;
  /** The first token of its value. */
  value: string;
  valueStart: number;
}

interface ShownCall extends Span {
  keys: ShownKey[];
  /** It leaves something out, or is never closed. */
  isPartial: boolean;
}

const longestCall = 8000;
const token = /"(?:[^"\\]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|\/\/[^\n]*|\.\.\.|[\w$-]+|\S/gs;

/** Examples are seldom valid code, so this reads tokens and no syntax. */
function callsOf(tool: string, text: string): ShownCall[] {
  const openings = [...text.matchAll(/(?<![\w.-])([\w-]+)\(\s*(?=\{)/g)].filter(([, name]) => name === tool);
  return openings.slice(0, 100).map(({ index, 0: opening }) => {
    const from = index + opening.length;
    const tokens = [...text.slice(from, from + longestCall).matchAll(token)].filter(
      ([word]) => !word.startsWith("//"),
    );
    const call: ShownCall = { start: index, end: index + tool.length, keys: [], isPartial: false };
    let depth = 0;
    for (const [at, { 0: word, index: offset }] of tokens.entries()) {
      depth += Number("{[(".includes(word)) - Number("}])".includes(word));
      if (depth === 0) return call;
      const [before = "", after = "", value] = [tokens[at - 1]?.[0], tokens[at + 1]?.[0], tokens[at + 2]];
      if (!/^[{,]$/.test(before) || word === "}") continue;
      if (after !== ":" || !value) call.isPartial ||= depth === 1;
      else {
        const place = { start: from + offset, end: from + offset + word.length };
        call.keys.push({
          name: word.replace(/["']/g, ""),
          depth,
          value: value[0],
          valueStart: from + value.index,
          ...place,
        });
      }
    }
    return { ...call, keys: [], isPartial: true };
  });
}

export function shownCallFindings(text: string, readers: Reader[], shipped: Shipped): Finding[] {
  return readers.flatMap((reader) => {
    const { tool, arguments: usual = {} } = reader.host.launch ?? {};
    const roleKey = Object.entries(usual).find(([, value]) => value === "{role}")?.[0];
    // Where another of the pack's hosts has a tool of this name, the call may be for that one.
    const isShared = readers.some(({ host }) => host.name !== reader.host.name && host.launch?.tool === tool);
    return (tool ? callsOf(tool, text) : []).flatMap((call) => [
      ...unknownRoles(call, roleKey, reader, shipped),
      ...(isShared ? [] : refusals(call, reader)),
    ]);
  });
}

function unknownRoles(
  { keys }: ShownCall,
  roleKey: string | undefined,
  reader: Reader,
  shipped: Shipped,
): Finding[] {
  // A call with an action manages roles, and may well name a new one.
  if (keys.some(({ name, depth }) => name === "action" && depth === 1)) return [];
  return keys.flatMap(({ name, value, valueStart }) => {
    const role = name === roleKey ? /^["'](\w[\w.-]+)["']$/.exec(value)?.[1] : undefined;
    const isPlaceholder = /^(my|your|some)\b|\b(name|example)\b|^(role|(sub)?agent)(-\w)?$|^[A-Z_]+$/.test(
      role ?? "",
    );
    const finding = role !== undefined && !isPlaceholder && missingRole(role, reader, shipped);
    return finding
      ? [{ ...finding, host: reader.id, start: valueStart, end: valueStart + value.length }]
      : [];
  });
}

function refusals({ keys, isPartial, start, end }: ShownCall, { host }: Reader): Finding[] {
  const { types = {}, required = [], retired = {} } = host.launchCall ?? {};
  const own = keys.filter(({ depth }) => depth === 1);
  const found = (place: Span, fault: string, hint?: string): Finding[] => [
    {
      code: "call-refused",
      start: place.start,
      end: place.end,
      cause: `${host.name} ${host.newest} refuses this call: ${fault}.`,
      hint,
    },
  ];
  const missing = isPartial ? [] : required.filter((key) => own.every(({ name }) => name !== key));
  return [
    ...(missing.length > 0 ? found({ start, end }, `it lacks ${listed(missing)}`) : []),
    ...own.flatMap((key) => {
      if (Object.hasOwn(retired, key.name))
        return found(key, `it no longer takes ${quoted(key.name)}`, retired[key.name]);
      const allowed = Object.hasOwn(types, key.name) ? types[key.name] : undefined;
      const shown =
        { "{": "object", "[": "array" }[key.value] ??
        (/^(["'`]|\d|true$|false$)/.test(key.value) && "scalar");
      // Pi turns text into a number or a flag, and back.
      const fits = allowed?.some((type) =>
        shown === "scalar" ? !/object|array/.test(type) : type === shown,
      );
      return shown && fits === false
        ? found(key, `${quoted(key.name)} must be of the type ${allowed?.join(" or ")}`)
        : [];
    }),
  ];
}
