import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Metafile, Plugin } from "esbuild";
import { packagePath } from "../../package-root.ts";
import { bundle } from "./bundle.ts";

function referenceHostNames(): string[] {
  return readdirSync(packagePath("reference/hosts"));
}

/** A folder that `pi install` accepts: the host's own files, with its code as one script. */
export function buildReferenceHost(name: string, folder: string, plugins: Plugin[] = []): Promise<Metafile> {
  const source = packagePath("reference/hosts", name);
  cpSync(source, folder, { recursive: true, filter: (path) => !path.endsWith(".ts") });
  return bundle({ entryPoints: [join(source, "extension.ts")], outdir: folder, plugins });
}

export function buildReferenceAdapter(file: string, plugins: Plugin[] = []): Promise<Metafile> {
  return bundle({ entryPoints: ["reference/adapter/main.ts"], outfile: file, plugins });
}

export function buildReference(): Promise<Metafile>[] {
  return [
    buildReferenceAdapter(packagePath("dist/reference/adapter.js")),
    ...referenceHostNames().map((name) =>
      buildReferenceHost(name, packagePath("dist/reference/hosts", name)),
    ),
  ];
}
