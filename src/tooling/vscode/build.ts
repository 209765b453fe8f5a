import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { settingsFileName } from "../../../spec/check-constants.ts";
import { packagePath } from "../../package-root.ts";
import { bundle } from "../build/bundle.ts";
import { writeLicences } from "../build/licences.ts";

/** Fills a folder with the extension, ready for `vsce package`. */
export async function buildExtension(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  const bundles = await Promise.all([
    bundle({ entryPoints: ["src/tooling/vscode/server.ts"], outfile: join(folder, "dist/server.mjs") }),
    bundle({
      entryPoints: ["src/tooling/vscode/extension.ts"],
      outfile: join(folder, "dist/extension.cjs"),
      format: "cjs",
      external: ["vscode"],
      banner: {},
    }),
  ]);
  writeLicences(bundles, folder);
  cpSync(packagePath("spec/schemas"), join(folder, "spec/schemas"), { recursive: true });
  cpSync(packagePath("LICENSE"), join(folder, "LICENSE"));
  cpSync(packagePath("src/tooling/vscode/README.md"), join(folder, "README.md"));
  const manifest = extensionManifest(JSON.parse(readFileSync(packagePath("package.json"), "utf8")));
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
}

/** The extension's package.json. */
function extensionManifest({ version, license }: { version: string; license: string }): object {
  return {
    name: "rolecall",
    publisher: "rolecall",
    displayName: "rolecall",
    description:
      "Diagnostics, completion and fixes for the roles, configs and requests of Pi's subagent hosts",
    version,
    license,
    categories: ["Linters"],
    engines: { vscode: "^1.91.0" },
    main: "dist/extension.cjs",
    files: ["dist", "spec", "LICENSE", "README.md"],
    activationEvents: ["onLanguage:markdown", "onLanguage:json"],
    capabilities: { untrustedWorkspaces: { supported: true } },
    contributes: {
      jsonValidation: [{ fileMatch: settingsFileName, url: "./spec/schemas/settings.json" }],
    },
  };
}
