// The ways of writing a role that are worth a launch, likeliest first.

import type { RoleStyle } from "../../../spec/generated/host-description.ts";
import { templateOf } from "../../base/descriptions/role-style.ts";
import { defaultModel } from "../../rig/scripted-model.ts";
import { entriesOf, toolsKeyOf } from "../host/role-text.ts";
import { roleWords, saidWords } from "../ranking/words.ts";
import { type ListForm, listFormOf, namesTools, type Shipped } from "./shipped.ts";

const usualKeys = ["name", "description"];
const plausibleValues: Record<string, string> = { model: defaultModel, color: '"#336699"', thinking: "low" };

const linesOf = (style: RoleStyle): string[] =>
  entriesOf(templateOf(style).split("---\n")[1] ?? "").map(([, line]) => line);

function withLines(style: RoleStyle, lines: string[]): RoleStyle {
  return { template: `---\n${lines.join("\n")}\n---\n{prompt}\n`, toolsForm: style.toolsForm ?? "comma" };
}

export function unattendedStyles(style: RoleStyle, shipped: Shipped): RoleStyle[] {
  const shown = shipped.lines((_, line) => roleWords.unattended.test(line)).map(([key]) => key);
  const keys = new Set([...shown, ...shipped.words(/auto-exit/), ...shipped.words(/auto_?exit/)]);
  return [...keys].slice(0, 2).map((key) => withLines(style, [...linesOf(style), `${key}: true`]));
}

/** The lines that a role has beyond its name, description and limit. */
export const extraLines = (style: RoleStyle): string[] =>
  linesOf(style).filter((line) => !/\{\w+\}/.test(line));

export const without = (style: RoleStyle, line: string): RoleStyle =>
  withLines(
    style,
    linesOf(style).filter((each) => each !== line),
  );

function withKeys(style: RoleStyle, keys: string[], shipped: Shipped): RoleStyle {
  const lines = linesOf(style);
  const added = [...new Set(keys)]
    .filter((key) => !usualKeys.includes(key) && !lines.some((line) => line.startsWith(`${key}:`)))
    .map((key) => {
      const [[, shown = ""] = []] = key === "model" ? [] : shipped.lines((each) => each === key);
      if (roleWords.secondName.test(key)) return `${key}: {name}`;
      return shown || `${key}: ${plausibleValues[key] ?? "check"}`;
    });
  return withLines(style, [...lines, ...added]);
}

/** The same role with each key and spelling that might limit tools. */
export function limitStyles(style: RoleStyle, shipped: Shipped): RoleStyle[] {
  const shown = shipped.lines((key, line) => namesTools(line) && !roleWords.denyKey.test(key));
  const keys = [...shown.map(([key]) => key), "tools", ...shipped.words(roleWords.allowKey).slice(0, 2)];
  const forms: ListForm[] = ["comma", "yaml-list"];
  const pairs = [
    ...shown.map(([key, line]) => [key, listFormOf(line)] as const),
    ...keys.flatMap((key) => forms.map((form) => [key, form] as const)),
    ["tools", "block-list"] as const,
    ["tools", "spaces"] as const,
  ];
  const current = `${toolsKeyOf(style)}: {tools}`;
  return unique(
    pairs.map(([key, toolsForm]) =>
      withLines(
        { toolsForm },
        linesOf(style).map((line) => (line === current ? `${key}: {tools}` : line)),
      ),
    ),
  );
}

export function roleStyles(shipped: Shipped): RoleStyle[] {
  const { examples } = shipped;
  const share = (key: string): number => examples.filter((each) => each.has(key)).length / examples.length;
  const common = examples.flatMap((each) => [...each.keys()]).filter((key) => share(key) > 0.7);
  const named = limitStyles({}, shipped).slice(0, 2);
  const nameless = named.map((style) => without(style, "name: {name}"));
  const bases = share("name") === 0 ? [...nameless, ...named] : [...named, ...nameless];
  return unique([
    ...bases.slice(0, 1).flatMap((style) => [style, withKeys(style, common, shipped)]),
    ...bases,
    ...bases.slice(0, 2).map((style) => withKeys(style, [...common, "model"], shipped)),
  ]);
}

/** The style with the keys that a complaint asks for, or without one that it objects to. */
export function answering(complaint: string, style: RoleStyle, shipped: Shipped): RoleStyle {
  const lines = complaint.split("\n");
  if (lines.some((line) => saidWords.refusesName.test(line))) return without(style, "name: {name}");
  const known = new Set([
    ...Object.keys(plausibleValues),
    ...shipped.examples.flatMap((each) => [...each.keys()]),
  ]);
  const asked = lines
    .filter((line) => saidWords.demandsKey.test(line))
    .flatMap((line) => [
      ...(line.match(/\w[\w-]*/g) ?? []).filter(
        (word) => known.has(word) && !/^(agent|role|task|tools)$/.test(word),
      ),
      ...(line.match(
        /(?<=(?:missing|requires?|needs|have|lacks|key|field|property|and|,)s?:? (?:an? |the )?["'`])\w+(?=["'`])/gi,
      ) ?? []),
    ]);
  return withKeys(
    style,
    asked.filter((key) => !key.startsWith("lookout")),
    shipped,
  );
}

export function unique<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** A description may give only `keys`, and leave the rest of a role to discovery. */
export function saysHowToWrite({
  template,
  toolsKey,
  toolsForm,
  extraLines: lines,
}: RoleStyle = {}): boolean {
  return [template, toolsKey, toolsForm, lines].some((part) => part !== undefined);
}
