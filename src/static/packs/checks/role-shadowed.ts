import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { copiesFor, type Pack, roleFilesFor } from "../find-pack.ts";
import { roleNameOn } from "../pack-roles.ts";
import type { PackToCheck } from "./index.ts";

/** A name that the host's own role has too, or that of a pack which was checked before this one. */
export function roleShadowed({ pack, earlier, json, readers }: PackToCheck): Finding[] {
  return readers.flatMap((reader) => {
    const namesOf = (each: Pack): string[] =>
      roleFilesFor(each, reader).flatMap((file) => roleNameOn(file, reader) ?? []);
    const isCopied = copiesFor(pack, reader);
    const builtIn = isCopied || reader.packs?.replacesBuiltins ? (reader.host.builtinRoles ?? []) : [];
    if (builtIn.length + earlier.length === 0) return [];
    const taken = new Map(earlier.toReversed().flatMap((each) => namesOf(each).map((name) => [name, each])));
    const found = { code: "role-shadowed", host: reader.id, ...json.spanAt(["pi"]) } as const;
    return [...new Set(namesOf(pack))].flatMap((name): Finding[] => {
      const rival = taken.get(name);
      if (rival) {
        const cause = `${labelOf(rival)} also has a role named ${quoted(name)}.`;
        return [{ ...found, cause, effect: `${outcome(pack, rival, reader)}, where both are installed` }];
      }
      if (!builtIn.some((role) => role.name === name)) return [];
      const cause = `The host ships its own ${quoted(name)}.`;
      return [{ ...found, cause, effect: "use the pack's in its place" }];
    });
  });
}

const labelOf = ({ manifest, folder }: Pack): string => String(manifest.name ?? folder);

function outcome(pack: Pack, rival: Pack, reader: Reader): string {
  const [copier, second] = [pack, rival].filter((each) => copiesFor(each, reader));
  if (second) return "use whichever file is left in its role folder";
  if (copier) return `use that of ${labelOf(copier)}`;
  return reader.packs?.duplicates === "first-wins"
    ? `use that of ${labelOf(rival)} if it finds that pack first`
    : "offer neither";
}
