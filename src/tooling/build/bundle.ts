import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { globSync } from "tinyglobby";
import { once } from "../../base/once.ts";
import { packagePath } from "../../package-root.ts";

// Bundled CommonJS libraries call require(), which an ES module lacks.
const requireShim =
  'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);';

/** The same in each bundle of one commit, so that the command, the extension and the editor share what they remember. */
const hashOfSources = once(() => {
  const files = globSync(["{src,spec,conformance/cases}/**/*.{ts,yaml}", "package.json"], {
    cwd: packagePath(),
    // No verdict depends on what draws a page.
    ignore: ["**/node_modules", "**/generated", "src/report/{matrix,timeline}", "src/tooling/matrix.ts"],
  });
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(readFileSync(packagePath(file)));
  return hash.digest("hex");
});

/** A flat badge is measured in 11px Verdana. The widths of badge-maker's other fonts would be a tenth of the tarball. */
const withoutUnusedFonts: Plugin = {
  name: "without-unused-fonts",
  setup: ({ onLoad }) =>
    onLoad({ filter: /anafanafo.data.(helvetica|verdana-10px)/ }, () => ({
      contents: "[[0, 127, 7]]",
      loader: "json",
    })),
};

/** Bundles for Node 20, with every library inside except what Pi or npm supplies. */
export async function bundle(options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: packagePath(),
    bundle: true,
    platform: "node",
    target: "node20",
    format: "esm",
    mainFields: ["module", "main"],
    external: ["@earendil-works/*", "jiti"],
    banner: { js: requireShim },
    logLevel: "warning",
    ...options,
    define: { rolecallBuild: JSON.stringify(hashOfSources()), ...options.define },
    plugins: [withoutUnusedFonts, ...(options.plugins ?? [])],
    metafile: true,
  });
  return metafile;
}
