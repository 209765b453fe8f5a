import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { suppliedByPi } from "../../../spec/pi.ts";
import { shownPath } from "../../base/files/paths.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import { neededPackages } from "./dependencies.ts";
import type { Import } from "./import-graph.ts";

/** A skill's own file, and those in its folder that it names. */
export function filesOfSkill(skillFile: string): string[] {
  if (basename(skillFile) !== "SKILL.md") return [skillFile];
  const text = readFileSync(skillFile, "utf8");
  const beside = globSync("**", { cwd: dirname(skillFile), ignore: ["**/node_modules", "SKILL.md"] });
  return [
    skillFile,
    ...beside.filter((file) => text.includes(file)).map((file) => join(dirname(skillFile), file)),
  ];
}

/** Packages that the code imports, and that an installation of the pack would lack. */
export function undeclaredImports(pack: PiPackage, imports: Import[]): string[] {
  const declared = neededPackages(pack);
  return imports.flatMap(({ file, line, specifier, isOptional }) => {
    const name = specifier.match(/^(@[^/]+\/)?[^./#][^/]*/)?.[0];
    const isSupplied =
      !name || isBuiltin(specifier) || name.includes(":") || suppliedByPi.test(name) || name === pack.name;
    return isSupplied || isOptional || declared.includes(name)
      ? []
      : [
          `${shownPath(file, pack.folder)}:${line} imports ${name}, which is not among the dependencies in package.json.`,
        ];
  });
}
