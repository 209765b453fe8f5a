// The names by which a role can ask for a skill. Hosts look in different places, and a test holds each way to its host.

import { lstatSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { SkillSearch } from "../../../spec/dialects/parts/conversion.ts";
import type { Places } from "../files/paths.ts";
import { isFile, isFolder, isPresent, peekJson, peekText, resolveTyped } from "../files/paths.ts";
import { installFolder } from "./install-folder.ts";
import { declared, piResources, resourcesOf, skillFiles, visibleIn } from "./pi-resources.ts";
import { globalPackages, packageSources, packagesIn, piSettingsFiles } from "./pi-settings.ts";

export function skillNames(search: SkillSearch, places: Places): string[] {
  const { cwd, home, agentDir } = places;
  if (search === "as-pi") return piResources("skills", places).map(({ path }) => nameInPi(path));
  const usual = [join(cwd, ".pi"), join(cwd, ".agents"), agentDir, join(home, ".agents")].map((base) =>
    join(base, "skills"),
  );
  if (search === "fixed-folders") return [...usual, join(home, ".pi", "skills")].flatMap(unlinkedSkills);
  // Such a host reads the settings itself, and knows neither Pi's filters nor its trust.
  const settings = piSettingsFiles(places);
  const packages = settings.flatMap((file) => [
    ...packagesIn(join(dirname(file), "npm", "node_modules")),
    ...packageSources(file)
      .filter((source) => /^\s*(npm:|git:|file:|[~/]|\.\.?(\/|$)|\w:)/.test(source))
      .map((source) => installFolder(source, dirname(file), home)),
  ]);
  return [
    ...[...usual, ...settings.flatMap((file) => skillPathsIn(file, home))].flatMap(skillsAt),
    ...[cwd, ...packages, ...globalPackages()].flatMap((folder) => skillsOfPackage(search, folder)),
  ];
}

export function skillsOfPackage(search: SkillSearch, folder: string): string[] {
  if (search === "as-pi") return resourcesOf("skills", { folder }).map(({ path }) => nameInPi(path));
  const paths = search === "manifests" ? (declared("skills", folder) ?? []) : [];
  return paths.flatMap((path) => skillsAt(resolve(folder, path)));
}

/** The paths that a settings file names for skills, without its patterns. */
export function skillPathsIn(file: string, home: string): string[] {
  return [peekJson(file)?.skills]
    .flat()
    .flatMap((entry) =>
      typeof entry === "string" && !/^[-+!]|[*?]/.test(entry) ? resolveTyped(dirname(file), entry, home) : [],
    );
}

export function skillsAt(path: string): string[] {
  const files = isFolder(path)
    ? skillFiles(path, "top")
    : [path].filter((file) => file.endsWith(".md") && isFile(file));
  return files.map(nameOnDisk);
}

function nameOnDisk(file: string): string {
  return basename(file) === "SKILL.md" ? basename(dirname(file)) : basename(file, ".md");
}

function nameInPi(file: string): string {
  const frontmatter = /^\W?---[\s\S]*?\n---/.exec(peekText(file) ?? "")?.[0] ?? "";
  return /^name:[ \t]*["']?([^"'#\s]+)/m.exec(frontmatter)?.[1] ?? basename(dirname(file));
}

/** A host that guards against links passes over each one, the root included. */
function unlinkedSkills(root: string): string[] {
  const isOwn = (path: string): boolean => isPresent(path) && !lstatSync(path).isSymbolicLink();
  const below = (folder: string): string[] =>
    visibleIn(folder)
      .filter(isOwn)
      .flatMap((path) => {
        const file = join(path, "SKILL.md");
        if (isFolder(path)) return isFile(file) ? [file].filter(isOwn) : below(path);
        return folder === root && path.endsWith(".md") ? [path] : [];
      });
  return isOwn(root) ? below(root).map(nameOnDisk) : [];
}
