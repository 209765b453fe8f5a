import { basename, dirname } from "node:path";
import { withSeverities } from "../base/diagnostics/project-settings.ts";
import { peekText, shownPath } from "../base/files/paths.ts";
import { type FileResult, newRun, type Run } from "../static/check/kind.ts";
import { isHostsConfig } from "../static/check/kinds/config.ts";
import { kinds } from "../static/check/kinds/index.ts";
import { checkRoleFiles } from "../static/check/role-files.ts";
import { roleFolderAt } from "../static/check/role-folder.ts";
import { findPack } from "../static/packs/find-pack.ts";
import { stemOf } from "../static/roles/check-role.ts";
import { walkMarkdown } from "../static/roles/walk.ts";

/** The errors and warnings that `check` has for a role, a pack's manifest or a host's settings. Undefined for any other file. */
export async function checkWritten(path: string, cwd: string): Promise<FileResult | undefined> {
  const run = await newRun({ cwd });
  const results = /\.json$/i.test(path) ? await checkJson(path, run) : await checkRole(path, run);
  const result = results.find(({ file }) => file === shownPath(path, cwd));
  // Of two files of one name, the fault may be put on the other.
  const clashes = results
    .filter((each) => each !== result && path.endsWith(".md"))
    .flatMap(({ diagnostics }) => diagnostics.filter(({ code }) => code === "duplicate-name"));
  const found = withSeverities([...(result?.diagnostics ?? []), ...clashes], run.settings);
  return result && { ...result, diagnostics: found.filter(({ severity }) => severity !== "info") };
}

async function checkJson(path: string, run: Run): Promise<FileResult[]> {
  if (basename(path) === "package.json") return findPack(dirname(path)) ? kinds.pack.check([path], run) : [];
  if (kinds["pi-settings"].takes(path, false, run)) return kinds["pi-settings"].check([path], run);
  return isHostsConfig(path, run) ? kinds.config.check([path], run) : [];
}

/** Only where a host or a pack keeps roles: the agent would "mend" a file that is meant for another program. */
async function checkRole(path: string, run: Run): Promise<FileResult[]> {
  const roots = [...roleFolderAt(dirname(path), run).roots.values()].filter((root) => root !== undefined);
  if (roots.length === 0) return [];
  const names = namesOf(path);
  const rivals = [...new Set(roots)]
    .flatMap((root) => walkMarkdown(root))
    .filter((file) => file !== path && namesOf(file).some((name) => names.includes(name)));
  return checkRoleFiles([path, ...rivals], { ...run, repairs: "preview" }, new Set());
}

/** Roughly, to spare the judging of every other role in the folder. */
function namesOf(file: string): string[] {
  const declared = /^name *:(.*)/m.exec(peekText(file) ?? "")?.[1]?.replace(/ #.*|["']/g, "");
  return [stemOf(file), ...(declared ? [declared.trim()] : [])];
}
