// Parsing the YAML takes longer than an adapter takes to run it, so the build keeps the result.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import type { CaseFile } from "../../../../spec/generated/case-file.ts";
import { validateCaseFile } from "../../../../spec/generated/validators/case-file.ts";
import { readDocument } from "../../../base/formats/read-document.ts";
import { packagePath } from "../../../package-root.ts";

export const caseFolders = { authored: "conformance/cases", boundary: "conformance/generated" };

const cacheFile = packagePath("dist/parsed-cases.json");

/** By the hash of a file's bytes, so that a file which was edited since the build is parsed again. */
let cache: Record<string, CaseFile> | undefined;

const hashOf = (file: string): string => createHash("sha256").update(readFileSync(file)).digest("hex");

export function caseFilesIn(folder: string): string[] {
  return globSync("**/*.{yaml,jsonc}", { cwd: packagePath(folder), absolute: true }).sort();
}

export function readCaseFile(file: string): CaseFile {
  return readDocument(file, validateCaseFile);
}

export function readBuiltInCaseFile(file: string): CaseFile {
  cache ??= existsSync(cacheFile) ? JSON.parse(readFileSync(cacheFile, "utf8")) : {};
  return cache?.[hashOf(file)] ?? readCaseFile(file);
}

export function writeParsedCases(): void {
  const files = Object.values(caseFolders).flatMap(caseFilesIn);
  writeFileSync(
    cacheFile,
    JSON.stringify(Object.fromEntries(files.map((file) => [hashOf(file), readCaseFile(file)]))),
  );
}
