import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import { packagePath } from "../../package-root.ts";

const entries = ["index", "testing"];

function tsc(...args: string[]): string {
  return execFileSync(process.execPath, [packagePath("node_modules/typescript/bin/tsc"), ...args], {
    cwd: packagePath(),
    encoding: "utf8",
  });
}

/** tsc declares every module that the code imports, and most are no part of the public types. */
export function buildDeclarations(): void {
  tsc("-p", "src/tooling/build/tsconfig.types.json");
  const roots = entries.map((name) => `dist/types/src/${name}.d.ts`);
  const listed = tsc("--ignoreConfig", "--listFilesOnly", "--module", "nodenext", ...roots);
  const reached = new Set(listed.split(/\r?\n/).map((file) => packageFile(file)));
  for (const file of globSync("dist/types/**", { cwd: packagePath() }).map(packageFile))
    if (!reached.has(file)) rmSync(file);
}

function packageFile(path: string): string {
  return resolve(packagePath(), path);
}

/** Node can require() an ES module, but TypeScript allows that only through a CommonJS entry. */
export function writeRequireEntries(): void {
  for (const name of entries) {
    writeFileSync(packagePath(`dist/${name}.cjs`), `module.exports = require("./${name}.js");\n`);
    writeFileSync(packagePath(`dist/${name}.d.cts`), `export * from "./types/src/${name}.js";\n`);
  }
}
