import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { deliveryLimits, stateFileNames } from "../../../../spec/profiles/delivery/protocol.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { isFolder, isPresent, peekJson } from "../../../base/files/paths.ts";
import { folded } from "../../../base/files/spelling.ts";
import { type Kind, resultOf } from "../kind.ts";

const names = Object.values(stateFileNames);

/** A state file, or the one in a project. */
export const stateKind: Kind = {
  takes: (path, isFolderPath) =>
    isFolderPath
      ? stateFilesIn(path).length > 0
      : names.includes(folded(basename(path))) || looksLikeState(path),
  async check(paths, run) {
    const { auditState } = await import("../artifacts/audit-state.ts");
    const { beforeV2 } = await import("../artifacts/before-v2.ts");
    return paths
      .flatMap((path) => (isFolder(path) && !names.includes(basename(path)) ? stateFilesIn(path) : [path]))
      .flatMap((path) =>
        resultOf(path, run, (file) => beforeV2(run, "state-version", file) ?? auditState(path, file)),
      );
  },
};

function stateFilesIn(folder: string): string[] {
  return names.flatMap((name) => [join(folder, name), join(folder, ".pi", name)]).filter(isPresent);
}

function looksLikeState(path: string): boolean {
  if (!/\.json$/i.test(path)) return false;
  try {
    if (statSync(path).size > deliveryLimits.stateBytes) return false;
    const state = peekJson(path);
    if (state) return "states" in state;
    const { text = "", decoded = text } = readSource(path);
    return decoded.includes('"schemaVersion"') && decoded.includes('"states"');
  } catch {
    return false;
  }
}
