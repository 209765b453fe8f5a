import type { Unplaced } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import type { Reader } from "../dialects/reader.ts";

export function builtinCollision(name: string, { host, packs, id }: Reader): Unplaced | undefined {
  if (packs?.replacesBuiltins !== false || !host.builtinRoles?.some((role) => role.name === name))
    return undefined;
  return {
    code: "builtin-collision",
    host: id,
    cause: `The host ships its own ${quoted(name)}.`,
    effect: "keep that one and refuse the pack's",
    hint: "Rename the role, or require a release of the host that bundles no roles.",
  };
}
