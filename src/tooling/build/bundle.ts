import { type BuildOptions, build, type Metafile } from "esbuild";
import { packagePath } from "../../package-root.ts";

// Bundled CommonJS libraries call require(), which an ES module lacks.
const requireShim =
  'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);';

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
    metafile: true,
  });
  return metafile;
}
