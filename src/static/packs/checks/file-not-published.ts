import { resolve } from "node:path";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { isFolder, isPresent, pathBelow } from "../../../base/files/paths.ts";
import { listed } from "../../../base/phrases.ts";
import { walkMarkdown } from "../../roles/walk.ts";
import { roleFilesFor } from "../find-pack.ts";
import { leftUnpublished } from "../published-files.ts";
import { installScriptDoubt, stringsAt } from "../read-manifest.ts";
import type { PackSubject } from "./index.ts";

export async function fileNotPublished({ pack, json, readers, settings }: PackSubject): Promise<Finding[]> {
  const { folder, manifest, listeners } = pack;
  if (manifest.private === true) return [];
  const declared = (key: string): string[] =>
    stringsAt(manifest, key)
      .map((path) => resolve(folder, path))
      .filter(isPresent);
  const needed = new Set([
    ...readers.flatMap((reader) => roleFilesFor(pack, reader)).filter((file) => !settings.isIgnored(file)),
    ...listeners,
    ...declared("pi.extensions").filter((path) => !isFolder(path)),
    ...declared("pi.skills").flatMap((path) =>
      isFolder(path) ? walkMarkdown(path).filter((file) => file.endsWith("SKILL.md")) : [path],
    ),
  ]);
  const { hint, ...left } = await leftUnpublished(pack, [...needed]);
  const missing = left.missing.map((file) => pathBelow(folder, file) ?? file);
  if (missing.length === 0) return [];
  const cause = `npm would not publish ${listed(missing)}, so the installed pack will lack ${missing.length > 1 ? "them" : "it"}.`;
  const found = { code: "file-not-published", ...json.spanAt(["files"]), cause } as const;
  const doubt = installScriptDoubt(manifest);
  return [doubt ? { ...found, severity: "warning", hint: `${hint} ${doubt}` } : { ...found, hint }];
}
