import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import type { Metafile, Plugin } from "esbuild";
import { packagePath } from "../package-root.ts";
import { bundle } from "./bundle.ts";

/** commander loads child_process, and Node's network modules with it, for a feature that rolecall does not use. */
const lazyChildProcess: Plugin = {
  name: "lazy-child-process",
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules[\\/]commander[\\/]/.test(importer) ? { path, namespace: "lazy" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: 'exports.spawn = (...args) => require("node:child_process").spawn(...args);',
    }));
  },
};

/** The command and the library. Splitting lets each command load only its own code. */
export async function buildTools(): Promise<Metafile> {
  const metafile = await bundle({
    entryPoints: { rolecall: "src/cli/main.ts", index: "src/index.ts" },
    outdir: "dist",
    splitting: true,
    plugins: [lazyChildProcess],
    // Less to read at start-up; names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 400,
  });
  chmodSync(packagePath("dist/rolecall.js"), 0o755);
  return metafile;
}

export function buildDeclarations(): void {
  const tsc = packagePath("node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", packagePath("src/build/tsconfig.types.json")], {
    stdio: ["ignore", 2, 2],
  });
}
