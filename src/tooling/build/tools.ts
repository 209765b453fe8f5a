import { chmodSync } from "node:fs";
import type { Metafile } from "esbuild";
import { packagePath } from "../../package-root.ts";
import { bundle } from "./bundle.ts";

/** The command and the library. Splitting lets each command load only its own code. */
export async function buildTools(): Promise<Metafile> {
  const metafile = await bundle({
    entryPoints: {
      rolecall: "src/cli/main.ts",
      index: "src/index.ts",
      testing: "src/testing.ts",
      "vscode-server": "src/tooling/vscode/server.ts",
      "extension-checker": "src/extension/checker-thread.ts",
    },
    outdir: "dist",
    splitting: true,
    // Less to read at start-up; names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 400,
  });
  chmodSync(packagePath("dist/rolecall.js"), 0o755);
  return metafile;
}
