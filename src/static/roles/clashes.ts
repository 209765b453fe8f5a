import { type Finding, type Unplaced, wholeFile } from "../../base/diagnostics/finding.ts";
import type { Analysis } from "./analyse.ts";
import { builtinCollision } from "./checks/builtin-collision.ts";
import { duplicatePolicy, settleDuplicates } from "./checks/duplicate-name.ts";
import type { Reader } from "./dialects/reader.ts";
import type { RoleContext } from "./file-on-host.ts";
import { type Outline, valueSpan } from "./outline.ts";
import { compareNames } from "./walk.ts";

/** At the key's value; else at the frontmatter. */
export function placeClash(clash: Unplaced, outline: Outline | undefined): Finding {
  const entry = outline?.entries.find(({ key }) => key === (clash.key ?? "name"));
  return { ...clash, ...(entry ? valueSpan(entry) : (outline?.opening ?? wholeFile)) };
}

/** The hosts that load a file, with its name on each. One stands in for a host that is unknown. */
export function namesOnHosts(
  { readings }: Analysis,
  { readers, isHostUnknown }: RoleContext,
): [Reader, string][] {
  const loaded = readers.flatMap((reader): [Reader, string][] => {
    const reading = readings.get(reader.id);
    return reading?.refusals.length === 0 ? [[reader, reading.name]] : [];
  });
  return isHostUnknown ? loaded.slice(-1) : loaded;
}

/** A file, with the name that it takes on one host. */
export interface NamedFile {
  path: string;
  /** As reports show it. */
  file: string;
  reader: Reader;
  name: string;
  isInPack: boolean;
  isHostUnknown?: boolean;
}

/** What is wrong between files that take one name on one host. */
export function clashesAmong<Rival extends NamedFile>(rivals: [Rival, ...Rival[]]): [Rival, Unplaced][] {
  const [{ name, reader, isInPack, isHostUnknown }] = rivals;
  const collision = isInPack ? builtinCollision(name, reader) : undefined;
  if (collision) return rivals.map((rival) => [rival, collision]);
  rivals.sort((left, right) => compareNames(reader.scan.order, left.path, right.path));
  const { losers } = settleDuplicates(name, rivals, duplicatePolicy(reader, isInPack), reader);
  if (!isHostUnknown) return losers;
  return losers.map(([loser, { code, cause, hint }]) => [loser, { code, cause, hint, severity: "warning" }]);
}
