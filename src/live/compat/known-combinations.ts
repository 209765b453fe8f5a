import { existsSync } from "node:fs";
import { dirname } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import type { Combination } from "../../../spec/generated/combination.ts";
import { knownCombinations } from "../../../spec/generated/combinations.ts";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import type { Places } from "../../base/files/paths.ts";
import { labelOf } from "../../base/installed/pi-package.ts";
import { isObject } from "../../base/json.ts";
import { check } from "../../static/check/check.ts";
import { readJsonFile } from "../set-up/json-file.ts";
import type { Member } from "../set-up/member.ts";
import { realPathOf } from "./host-files.ts";

interface Situation {
  members: Member[];
  hasPack: boolean;
  folders?: Places;
}

/** Adds a remedy to each diagnostic that is a known combination, and reports those that only a file shows. */
export async function withKnownCombinations(
  diagnostics: CompatDiagnostic[],
  situation: Situation,
): Promise<CompatDiagnostic[]> {
  const possible = knownCombinations.filter(({ when }) => situation.hasPack || !when.withPack);
  const explained = diagnostics.map((found) => {
    const known = possible.find((combination) => explains(combination, found, situation.members));
    return known ? { ...found, ...remedyOf(known) } : found;
  });
  const inFiles = possible.flatMap((combination) =>
    hostsOf(combination, situation.members).map((host) =>
      fileDiagnostics(combination, host, situation.folders),
    ),
  );
  return [...explained, ...(await Promise.all(inFiles)).flat()];
}

function remedyOf({ id, remedy, basis }: Combination): Partial<CompatDiagnostic> {
  return { combination: id, hint: remedy, basis };
}

function hostsOf({ when }: Combination, members: Member[]): Member[] {
  return members.filter(
    ({ host }) =>
      host &&
      host.name === when.host &&
      satisfies(host.release, when.versions ?? "*", { includePrerelease: true }),
  );
}

function explains(
  combination: Combination,
  { code, message, owners }: CompatDiagnostic,
  members: Member[],
): boolean {
  const { diagnostics = [], mentioning = "", host } = combination.when;
  const concernsHost = !host || hostsOf(combination, members).some(({ name }) => owners.includes(name));
  return diagnostics.includes(code) && message.includes(mentioning) && concernsHost;
}

type Place = Pick<CompatDiagnostic, "line" | "column">;

async function fileDiagnostics(
  combination: Combination,
  member: Member,
  folders: Places | undefined,
): Promise<CompatDiagnostic[]> {
  const { setting, refusedFile } = combination.when;
  const template = member.host?.files?.[setting?.file ?? refusedFile ?? ""];
  const file = template && realPathOf(template, member, folders);
  if (!file || !existsSync(file)) return [];
  const place = setting ? placeOfSetting(file, setting) : await placeOfRefusal(file, refusedFile);
  if (!place) return [];
  const { severity, id: code, symptom } = combination;
  const { line, column } = place;
  return [
    {
      severity,
      code,
      message: `${labelOf(member)}: ${symptom}`,
      file,
      line,
      column,
      owners: [member.name],
      ...remedyOf(combination),
    },
  ];
}

function placeOfSetting(file: string, setting: Required<Combination["when"]>["setting"]): Place | undefined {
  const { value, positionOf } = readJsonFile(file);
  if (!value) return undefined;
  const present = setting.keys.flatMap((key) => lookUp(value, key.split("."), []));
  if (setting.missing) return present.length === 0 ? positionOf([]) : undefined;
  const match = present.find((each) => !("equals" in setting) || each.value === setting.equals);
  return match && positionOf(match.path);
}

async function placeOfRefusal(file: string, kind: string | undefined): Promise<Place | undefined> {
  return (await check({ paths: [file], kind, cwd: dirname(file) })).diagnostics.find(
    ({ severity }) => severity === "error",
  );
}

function lookUp(
  value: unknown,
  [key, ...rest]: string[],
  path: string[],
): { path: string[]; value: unknown }[] {
  if (key === undefined) return [{ path, value }];
  const entries = Object.entries(isObject(value) ? value : {}).filter(
    ([name]) => key === "*" || name === key,
  );
  return entries.flatMap(([name, inner]) => lookUp(inner, rest, [...path, name]));
}
