import { isDeepStrictEqual } from "node:util";
import { locator } from "../../../base/formats/position.ts";
import { quoted } from "../../../base/phrases.ts";
import { didYouMean } from "../../../base/suggest.ts";
import { stemOf } from "../../roles/check-role.ts";
import { readingOf } from "../../roles/dialects/read-role.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { limitKindOf, oneLine } from "../../roles/meaning.ts";
import { type Entry, outlineOf } from "../../roles/outline.ts";
import { applyEdit } from "../../roles/rewrite.ts";
import { heldBack } from "../../roles/widening.ts";
import type { Plan } from "../plan.ts";

/** Removes the keys that the new release refuses. Where that would change another value, `check` reports them instead. */
export function planRoleKeys(path: string, reader: Reader, plan: Plan): void {
  const { text, fault } = plan.read(path);
  if (text === undefined || fault) return;
  const frontmatterOf = (version: string) => readingOf(version, reader, stemOf(path))?.frontmatter;
  const before = frontmatterOf(text);
  if (!before || before.error) return;
  const outline = outlineOf(text);
  if (!outline) return;
  const tools = readingOf(text, reader, stemOf(path))?.tools ?? null;
  // A key that withholds a listed tool stays, so that the host refuses the Role until its author has chosen.
  const holding = heldBack(outline, tools, (key) => reader.keys.has(key)).map(({ by }) => by);
  const isIdle = ({ key, start, end }: Entry): boolean =>
    !holding.some((by) => by === key || text.slice(start, end).includes(by));
  const unknown = outline.entries.filter(
    (entry) => before.fields.has(entry.key) && !reader.keys.has(entry.key) && isIdle(entry),
  );
  const rewritten = unknown.reduceRight((result, { start, end }) => {
    const lineEnd = /^(\r\n?|\n)/.exec(text.slice(end, end + 2))?.[0] ?? "";
    return applyEdit(result, { start, end: end + lineEnd.length, text: "" });
  }, text);
  const after = frontmatterOf(rewritten);
  const keeps = (key: string): boolean => isDeepStrictEqual(before.fields.get(key), after?.fields.get(key));
  if (!after || after.error || ![...reader.keys.keys()].every(keeps)) return;

  plan.rewrite(path, { before: text, after: rewritten });
  for (const { key, start, end } of unknown) {
    const message = `Removes the unknown key ${quoted(key)}: ${quoted(oneLine(text.slice(start, end)))}.`;
    plan.say("change", path, message + adviceOn(key, reader), locator(text)(start).line);
  }
}

function adviceOn(key: string, { keys, refuses: { retiredKeys = {} } }: Reader): string {
  if (Object.hasOwn(retiredKeys, key)) return ` ${retiredKeys[key]?.replace(/^Remove it, and a/, "A")}`;
  if (limitKindOf(key)) return ' It never limited anything: only "tools" does.';
  const classes = keys.get("modelClass")?.values;
  if (key === "model" && classes) return ` To choose a model, set modelClass to ${classes.join(", ")}.`;
  return didYouMean(key, keys.keys());
}
