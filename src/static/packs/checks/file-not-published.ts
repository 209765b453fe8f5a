import { resolve } from "node:path";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { isFolder, isPresent, pathBelow } from "../../../base/files/paths.ts";
import { groupBy } from "../../../base/group-by.ts";
import { listed } from "../../../base/phrases.ts";
import { walkMarkdown } from "../../roles/walk.ts";
import { roleFilesFor } from "../find-pack.ts";
import { leftUnpublished, publishingNpm } from "../published-files.ts";
import { installScriptDoubt, stringsAt } from "../read-manifest.ts";
import type { PackToCheck } from "./index.ts";

export async function fileNotPublished({ pack, json, readers, settings }: PackToCheck): Promise<Finding[]> {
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
  const older = await leftUnpublished(pack, [...needed]);
  const newer = await leftUnpublished(pack, [...needed], publishingNpm() ?? 12);
  const npmOf = (file: string): string =>
    !newer.missing.includes(file) ? "npm before 12" : older.missing.includes(file) ? "npm" : "npm 12";
  const doubt = installScriptDoubt(manifest);
  return [...groupBy(new Set([...older.missing, ...newer.missing]), npmOf)].map(([npm, files]) => {
    const missing = files.map((file) => pathBelow(folder, file) ?? file);
    return {
      code: "file-not-published",
      ...json.spanAt(["files"]),
      ...((doubt || npm !== "npm") && { severity: "warning" }),
      cause: `${npm} would not publish ${listed(missing)}, so the installed pack will lack ${missing.length > 1 ? "them" : "it"}.`,
      hint: [older.hint, doubt].filter(Boolean).join(" "),
    };
  });
}
