import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { chapterPattern } from "./chapters.ts";
import { generateCombinations } from "./combinations.ts";
import { generateDiagnostics } from "./diagnostics.ts";
import { generateDialects } from "./dialects.ts";
import { generateDocument } from "./document.ts";
import { endingsFile } from "./endings.ts";
import { generateFormats } from "./formats.ts";
import type { GeneratedFiles } from "./generated-file.ts";
import { generateHosts } from "./hosts.ts";
import { type Format, loadFormats } from "./load-formats.ts";
import { generateRequirements } from "./requirements.ts";

/** What users read or link to. */
export const committedFolders = ["spec/schemas", "docs/reference", chapterPattern, endingsFile];

/** What git ignores, and each build makes. */
export const builtFolders = ["spec/generated", "reference/generated", "conformance/generated"];

const generatedFolders = [...committedFolders, ...builtFolders];

const generators: ((root: string, formats: Format[]) => GeneratedFiles | Promise<GeneratedFiles>)[] = [
  generateFormats,
  generateDiagnostics,
  generateDialects,
  generateCombinations,
  generateHosts,
  generateRequirements,
  generateDocument,
];

export async function generateAll(root: string): Promise<GeneratedFiles> {
  const formats = await loadFormats(root);
  return Object.assign({}, ...(await Promise.all(generators.map((generate) => generate(root, formats)))));
}

/** Files that differ from what the spec gives, or that nothing generates any more. */
export function staleFiles(root: string, files: GeneratedFiles, folders = generatedFolders): string[] {
  const wanted = Object.keys(files).filter((path) => folders.some((folder) => path.startsWith(folder)));
  const paths = new Set([...wanted, ...globSync(folders, { cwd: root })]);
  const onDisk = (path: string): string | undefined =>
    existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined;
  return [...paths].filter((path) => onDisk(path) !== files[path]).sort();
}

export function writeGenerated(root: string, files: GeneratedFiles, folders = generatedFolders): void {
  for (const path of staleFiles(root, files, folders)) {
    const content = files[path];
    if (content === undefined) {
      rmSync(join(root, path));
    } else {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
  }
}
