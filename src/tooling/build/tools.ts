import { chmodSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Metafile, Plugin } from "esbuild";
import { packagePath } from "../../package-root.ts";
import { bundle } from "./bundle.ts";

/**
 * esbuild makes a chunk for each set of entries that share a file, which cut `check` into 70 that Node loads one by
 * one. With every lazy import reaching all of `check`, a few are left.
 */
const checkInOnePiece: Plugin = {
  name: "check-in-one-piece",
  setup(build) {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: relative(packagePath(), resolve(resolveDir, path)), namespace: "lazy" }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./src/static/check/check.ts"; export * from ${JSON.stringify(packagePath(path))};`,
      resolveDir: packagePath(),
    }));
  },
};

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
    plugins: [checkInOnePiece],
    // Less to read at start-up; names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 400,
  });
  chmodSync(packagePath("dist/rolecall.js"), 0o755);
  return metafile;
}
