import { existsSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { byName, markdownFilesIn } from "../catalog/folder-layer.ts";
import { type Layer, messageOf, type Role, type RoleDiagnostic } from "../catalog/role.ts";
import { readRoleFile } from "../catalog/role-file.ts";
import { type PackIdentity, packIdentity } from "./pack-identity.ts";

type Finding = Role | RoleDiagnostic;

const isAbsolutePath = (value: unknown): value is string => typeof value === "string" && isAbsolute(value);
const isDiagnostic = (finding: Finding): finding is RoleDiagnostic => "code" in finding;
const isRole = (finding: Finding): finding is Role => !isDiagnostic(finding);

/** The roles at the paths that packs registered. A name that two files supply is disabled. */
export function readPackLayer(registered: unknown[]): Layer {
  const paths = new Set(registered.filter(isAbsolutePath).map((path) => resolve(path)));
  const findings = [
    ...registered.filter((value) => !isAbsolutePath(value)).map(invalidPath),
    ...[...paths].flatMap(readPackPath),
  ];
  const duplicated = [...byName(findings.filter(isRole))].filter(([, namesakes]) => namesakes.length > 1);
  return {
    roles: findings.filter(isRole),
    refusedNames: duplicated.map(([name]) => name),
    diagnostics: [
      ...findings.filter(isDiagnostic),
      ...duplicated.map(([name, namesakes]) => duplicate(name, namesakes)),
    ],
  };
}

function invalidPath(): RoleDiagnostic {
  return {
    code: "invalid-role-pack-path",
    message: "Role packs must register an absolute file or directory path.",
  };
}

function duplicate(name: string, namesakes: Role[]): RoleDiagnostic {
  const packs = namesakes
    .map(({ pack, path }) => pack ?? path)
    .sort()
    .join(", ");
  return {
    code: "duplicate-package-role",
    message: `Role "${name}" is contributed by multiple role packs: ${packs}`,
    role: name,
  };
}

function readPackPath(path: string): Finding[] {
  if (!existsSync(path))
    return [
      {
        code: "missing-role-pack-path",
        message: `Registered role-pack path does not exist: ${path}`,
        file: path,
      },
    ];
  try {
    const isFolder = statSync(path).isDirectory();
    const identity = packIdentity(isFolder ? path : dirname(path));
    if (isFolder) return markdownFilesIn(path).map((file) => readPackRole(file, identity));
    if (path.endsWith(".md")) return [readPackRole(path, identity)];
    return [
      {
        code: "invalid-role-pack-file",
        message: `Registered role-pack file must use the .md extension: ${path}`,
        file: path,
        pack: identity.pack,
      },
    ];
  } catch (error) {
    return [
      {
        code: "unreadable-role-pack-path",
        message: `Cannot read registered role-pack path ${path}: ${messageOf(error)}`,
        file: path,
      },
    ];
  }
}

function readPackRole(file: string, identity: PackIdentity): Finding {
  const stem = basename(file, ".md");
  const about = { file, role: stem, pack: identity.pack };
  const reading = readRoleFile(file, "pack");
  if ("refusal" in reading) return { ...reading.refusal, ...about };
  const { role } = reading;
  if (role.name !== stem)
    return {
      ...about,
      code: "role-name-mismatch",
      message: `Role name "${role.name}" must match filename "${stem}" in ${file}`,
    };
  if (!role.description)
    return {
      ...about,
      code: "missing-role-description",
      message: `Role "${stem}" must declare a description in ${file}`,
    };
  return { ...role, ...identity };
}
