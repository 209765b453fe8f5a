import { existsSync } from "node:fs";
import satisfies from "semver/functions/satisfies.js";
import type { Combination } from "../../spec/generated/combination.ts";
import { knownCombinations } from "../../spec/generated/combinations.ts";
import type { CompatDiagnostic } from "../../spec/generated/compat-report.ts";
import type { Places } from "../check/paths.ts";
import { isObject } from "../json.ts";
import { labelOf } from "../pack/pi-package.ts";
import { realPathOf } from "./host-files.ts";
import { readJsonFile } from "./json-file.ts";
import type { Member } from "./member.ts";

interface Situation {
  members: Member[];
  hasPack: boolean;
  folders?: Places;
}

/** Adds a remedy to each diagnostic that is a known combination, and reports those that only a file shows. */
export function withKnownCombinations(
  diagnostics: CompatDiagnostic[],
  situation: Situation,
): CompatDiagnostic[] {
  const possible = knownCombinations.filter(({ when }) => situation.hasPack || !when.withPack);
  const explained = diagnostics.map((found) => {
    const known = possible.find((combination) => explains(combination, found, situation.members));
    return known ? { ...found, ...remedyOf(known) } : found;
  });
  const inFiles = possible.flatMap((combination) =>
    hostsOf(combination, situation.members).flatMap((host) =>
      settingDiagnostics(combination, host, situation.folders),
    ),
  );
  return [...explained, ...inFiles];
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

function settingDiagnostics(
  combination: Combination,
  member: Member,
  folders: Places | undefined,
): CompatDiagnostic[] {
  const { setting } = combination.when;
  const template = setting && member.host?.files?.[setting.file];
  const file = template && realPathOf(template, member, folders);
  if (!setting || !file || !existsSync(file)) return [];
  const { value, positionOf } = readJsonFile(file);
  if (!value) return [];

  const present = setting.keys.flatMap((key) => lookUp(value, key.split("."), []));
  const match = present.find((each) => !("equals" in setting) || each.value === setting.equals);
  if (setting.missing ? present.length > 0 : !match) return [];
  const { severity, id: code, symptom } = combination;
  const message = `${labelOf(member)}: ${symptom}`;
  return [
    {
      severity,
      code,
      message,
      file,
      ...positionOf(match?.path ?? []),
      owners: [member.name],
      ...remedyOf(combination),
    },
  ];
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
