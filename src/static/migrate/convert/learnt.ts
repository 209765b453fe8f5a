// Converting from a learnt host, of which only the forms that were tried are known.
import { writingTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { quoted } from "../../../base/phrases.ts";
import { readRole } from "../../roles/dialects/read-role.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { type Outline, outlineOf } from "../../roles/outline.ts";
import { applyEdit } from "../../roles/rewrite.ts";
import { Refused } from "./conversion.ts";

/** The role with its limit under `tools`: the host's own list, or the narrow set that it gives a role without one. */
export function withUsualKey(outline: Outline, stem: string, source: Reader): Outline {
  const { text, entries, opening } = outline;
  const { learnt } = readRole(text, source, { stem, isInPack: false });
  const own = learnt?.unlearnt.find(({ entry }) => entry && !source.keys.has(entry.key))?.entry;
  if (own)
    throw new Refused(
      `What ${source.id} makes of ${quoted(own.key)} was not learnt, and it may limit tools.`,
    );
  const list = entries.find(({ key }) => key === source.toolsKey);
  if (list) return outlineOf(applyEdit(text, { ...list.keySpan, text: "tools" })) ?? outline;
  const usual = learnt?.tools;
  if (!usual) throw new Refused(`Which tools ${source.id} gives it was not learnt.`);
  if (writingTools.every((tool) => usual.includes(tool))) return outline;
  return (
    outlineOf(applyEdit(text, { start: opening.end, end: opening.end, text: `\ntools: [${usual}]` })) ??
    outline
  );
}
