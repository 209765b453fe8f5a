import { dirname, relative, resolve, sep } from "node:path";
import type { KnownFault } from "../../../spec/generated/check-baseline.ts";
import type { Diagnostic } from "../../../spec/generated/check-report.ts";
import { validateCheckBaseline } from "../../../spec/generated/validators/check-baseline.ts";
import { messageOf, UsageError } from "../../base/errors.ts";
import { isPresent } from "../../base/files/paths.ts";
import { readDocument } from "../../base/formats/read-document.ts";
import { writeDocument } from "../../base/formats/write-document.ts";
import { groupBy } from "../../base/group-by.ts";
import type { FileResult } from "./kind.ts";

export interface Baseline {
  /** Saves the results first, where the baseline is to be updated. */
  withoutKnown(results: FileResult[]): FileResult[];
}

/** macOS and Linux may spell one file's accents differently. */
const identityOf = ({ file, code, severity, text }: KnownFault): string =>
  JSON.stringify([file, code, severity, text]).normalize();

/** Reads it at once, so that a bad one stops the run before any repair. */
export function openBaseline(path: string, cwd: string, shouldUpdate = false, isStrict = false): Baseline {
  if (!shouldUpdate && !isPresent(path))
    throw new UsageError(`${path} does not exist. Add --update-baseline to write it.`);
  const saved = isPresent(path) ? readDocument(path, validateCheckBaseline).faults : [];
  const fromBaseline = (file: string): string =>
    relative(dirname(path), resolve(cwd, file)).replaceAll(sep, "/");
  const faultOf = ({ file, code, severity, excerpt }: Diagnostic, leaked?: string[]): KnownFault => ({
    file: fromBaseline(file),
    code,
    severity,
    text: excerpt?.text.trim() ?? "",
    ...(code === "tools-limit-ignored" && leaked && { tools: leaked }),
  });

  /** What is known of files that this run did not check stays, for as long as they exist. */
  function update(results: FileResult[]): KnownFault[] {
    const checked = new Set(results.map(({ file }) => fromBaseline(file)));
    const kept = saved.filter(({ file }) => !checked.has(file) && isPresent(resolve(dirname(path), file)));
    const found = results.flatMap(({ diagnostics, leaked }) =>
      diagnostics.filter(({ severity }) => severity !== "info").map((each) => faultOf(each, leaked)),
    );
    const counted = [...groupBy(found, identityOf).values()].map((same) =>
      same.length > 1 ? { ...same[0], count: same.length } : same[0],
    );
    const faults = [...kept, ...counted].sort((left, right) =>
      identityOf(left) < identityOf(right) ? -1 : 1,
    );
    // Such a run proves too little, and would drop what is known on the real host.
    if (isStrict && results.some(({ selection }) => selection.isAssumed)) return faults;
    try {
      writeDocument(path, { version: 2, faults });
    } catch (error) {
      throw new UsageError(`${path} was not written: ${messageOf(error)}.`);
    }
    return faults;
  }

  return {
    withoutKnown(results) {
      const known = shouldUpdate ? update(results) : saved;
      const allowance = new Map(known.map((fault) => [identityOf(fault), fault.count ?? 1]));
      const accepted = new Map(known.map((fault) => [identityOf(fault), fault.tools]));
      const isNew = (fault: KnownFault): boolean => {
        const identity = identityOf(fault);
        const left = allowance.get(identity) ?? 0;
        allowance.set(identity, left - 1);
        return (
          left <= 0 || (fault.tools ?? []).some((tool) => accepted.get(identity)?.includes(tool) === false)
        );
      };
      return results.map((result) => ({
        ...result,
        diagnostics: result.diagnostics.filter((each) => isNew(faultOf(each, result.leaked))),
      }));
    },
  };
}
