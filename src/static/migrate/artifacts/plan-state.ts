import { lstatSync, readFileSync } from "node:fs";
import { type ParseError, parse } from "jsonc-parser";
import { StateStore } from "../../../../reference/delivery/index.ts";
import { roleLimits } from "../../../../spec/check-constants.ts";
import { v1 } from "../../../../spec/profiles/artifacts/protocol.ts";
import { stateVersion } from "../../../../spec/profiles/delivery/protocol.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { isObject, type JsonObject, parseObject } from "../../../base/json.ts";
import type { Plan } from "../plan.ts";
import { folderOf } from "./old-log.ts";
import { repairState } from "./repair-state.ts";
import { stateLosses } from "./state-losses.ts";

/** Returns the artifact folders that the file names. */
export function planState(path: string, plan: Plan): string[] {
  const { text, refusal } = new StateStore(path).inspect();
  if (!refusal) return foldersIn(parseObject(text ?? ""));
  const before = text ?? (refusal.reason === "unreadable" ? looseText(path) : undefined);
  const { decoded, fault } = readSource(path);
  const old = parseLeniently(decoded ?? before ?? "");
  // Rewriting it would put U+FFFD in place of its accented letters, in paths too.
  if (old && fault?.code === "file-encoding" && decoded === undefined) {
    plan.say("decision", path, `${v1.removedIn} refuses it. ${fault.cause} ${fault.hint}`);
    return [];
  }
  const isFromLater = typeof old?.schemaVersion === "number" && old.schemaVersion > stateVersion;
  if (before === undefined || isFromLater) {
    const why = isFromLater ? "a later release wrote it" : refusal.why;
    plan.say(
      "decision",
      path,
      `${v1.removedIn} refuses it, and it cannot be upgraded: ${why}. Move it aside while Pi is closed.`,
    );
    return [];
  }

  const repaired = repairState(old ?? {});
  // With the old file's indent, so that the diff is small.
  const after = `${JSON.stringify(repaired.state, null, /^\s*\{\r?\n([ \t]+)/.exec(before)?.[1])}\n`;
  plan.rewrite(path, { before, after, lock: path.replace(/(\.json)?$/i, ".lock") });
  const result = old ? "Rewrites it" : "Starts an empty one, and what it held stays in the backup";
  plan.say(
    "change",
    path,
    `${v1.removedIn} refuses this file, as ${refusal.why}. ${result}. Close Pi first.`,
  );
  for (const loss of stateLosses(old ?? {}, repaired, plan)) plan.say("change", path, loss);
  return foldersIn(old);
}

/** A file that was edited by hand keeps its entries. Undefined where it is torn, or nested too deeply. */
function parseLeniently(text: string): JsonObject | undefined {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text.replace(/^\ufeff/, ""), errors, { allowTrailingComma: true });
    return errors.length === 0 && isObject(value) && isShallow(value) ? structuredClone(value) : undefined;
  } catch {
    return undefined;
  }
}

function isShallow(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth < roleLimits.nesting && Object.values(value).every((item) => isShallow(item, depth + 1));
}

/** A plain file that is not UTF-8. Undefined for a link or anything else that the host will not open. */
function looseText(path: string): string | undefined {
  try {
    return lstatSync(path).isFile() ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

function foldersIn(state: JsonObject | undefined): string[] {
  return Object.values(isObject(state?.states) ? state.states : {}).flatMap((entry) => folderOf(entry) ?? []);
}
