import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extensionManifest } from "../../lsp/vscode/manifest.ts";
import { packagePath } from "../../package-root.ts";
import { bundle } from "./bundle.ts";
import { writeLicences } from "./licences.ts";

/** Fills a folder with the extension, ready for `vsce package`. */
export async function buildExtension(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  const bundles = await Promise.all([
    bundle({ entryPoints: ["src/lsp/vscode/server.ts"], outfile: join(folder, "dist/server.mjs") }),
    bundle({
      entryPoints: ["src/lsp/vscode/extension.ts"],
      outfile: join(folder, "dist/extension.cjs"),
      format: "cjs",
      external: ["vscode"],
      banner: {},
    }),
  ]);
  writeLicences(bundles, folder);
  cpSync(packagePath("spec/schemas"), join(folder, "spec/schemas"), { recursive: true });
  cpSync(packagePath("LICENSE"), join(folder, "LICENSE"));
  cpSync(packagePath("src/lsp/vscode/README.md"), join(folder, "README.md"));
  const manifest = extensionManifest(JSON.parse(readFileSync(packagePath("package.json"), "utf8")));
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
}
