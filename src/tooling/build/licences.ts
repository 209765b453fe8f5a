import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { packagePath } from "../../package-root.ts";

/** The bundles hold other people's libraries, whose licences must travel with them. */
export function writeLicences(bundles: Metafile[]): void {
  const inputs = bundles.flatMap((metafile) => Object.keys(metafile.inputs));
  const folders = new Set(
    inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const sections = [...folders.add("node_modules/ajv")].sort().map((folder) => {
    const read = (file: string): string => readFileSync(join(packagePath(folder), file), "utf8");
    const { name, version, license }: Record<string, string> = JSON.parse(read("package.json"));
    const texts = readdirSync(packagePath(folder))
      .filter((file) => /^licen[cs]e/i.test(file))
      .map(read);
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  writeFileSync(packagePath("dist/THIRD-PARTY-LICENSES.txt"), sections.join(`\n${"-".repeat(78)}\n`));
}
