import { readSource } from "../diagnostics/source.ts";
import { toDiagnostics } from "../diagnostics/to-diagnostics.ts";
import { groupBy } from "../group-by.ts";
import {
  builtinCollision,
  type Clash,
  duplicatePolicy,
  placeClash,
  settleDuplicates,
} from "../roles/clashes.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import { outlineOf } from "../roles/outline.ts";
import { compareNames } from "../roles/walk.ts";
import type { FileResult } from "./kind.ts";

/** A name that a file takes on one host. Only this outlives the file's text, so memory stays small. */
export interface Claim {
  path: string;
  file: string;
  result: FileResult;
  reader: Reader;
  name: string;
  /** The pack or role folder within which names must differ. */
  scope: string;
  isInPack: boolean;
}

/** What is wrong between files that take one name on one host. */
export function clashesAmong<Rival extends Omit<Claim, "result" | "scope">>(
  rivals: [Rival, ...Rival[]],
): [Rival, Clash][] {
  const [{ name, reader, isInPack }] = rivals;
  const collision = isInPack ? builtinCollision(name, reader) : undefined;
  if (collision) return rivals.map((claim) => [claim, collision]);
  rivals.sort((left, right) => compareNames(reader.scan.order, left.path, right.path));
  return settleDuplicates(name, rivals, duplicatePolicy(reader, isInPack), reader).losers;
}

/** Adds to each result what is wrong between the files. */
export function addClashes(claims: Claim[]): void {
  const clashes = [
    ...groupBy(claims, ({ reader, scope, name }) => `${reader.id}\0${scope}\0${name}`).values(),
  ].flatMap((rivals) => clashesAmong(rivals));
  for (const found of groupBy(clashes, ([{ path }]) => path).values()) {
    const [[{ path, file, result }]] = found;
    const { text = "" } = readSource(path);
    const outline = outlineOf(text);
    result.diagnostics.push(
      ...toDiagnostics(
        found.map(([, clash]) => placeClash(clash, outline)),
        file,
        text,
      ),
    );
  }
}
