import { chmodSync } from "node:fs";
import { join } from "node:path";
import type { Metafile, Plugin } from "esbuild";
import { packagePath } from "../../package-root.ts";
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

/** These use scattered parts of `check`. Built with it, they would cut it into more files and slow its start. */
const builtApart = {
  lsp: "src/lsp/server.ts",
  roles: "src/cli/roles-action.ts",
  explain: "src/cli/explain-action.ts",
  migrate: "src/cli/migrate-action.ts",
  convert: "src/cli/convert-action.ts",
  init: "src/cli/init-action.ts",
  testing: "src/testing.ts",
};

/** Both builds must throw the same classes. */
const shared = { errors: "src/errors.ts" };

/** Leaves these modules to the other build, whose entry points they are. */
function fromOtherBuild(entryPoints: Record<string, string>): Plugin {
  return {
    name: "from-other-build",
    setup(build) {
      build.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) => {
        const [name] =
          Object.entries(entryPoints).find(([, file]) => packagePath(file) === join(resolveDir, path)) ?? [];
        return name ? { path: `./${name}.js`, external: true } : undefined;
      });
    },
  };
}

/** The command and the library. Splitting lets each command load only its own code. */
export async function buildTools(): Promise<Metafile> {
  const options = {
    outdir: "dist",
    splitting: true,
    // Less to read at start-up; names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 400,
  };
  const main = await bundle({
    ...options,
    entryPoints: { rolecall: "src/cli/main.ts", index: "src/index.ts", ...shared },
    plugins: [lazyChildProcess, fromOtherBuild(builtApart)],
  });
  const apart = await bundle({ ...options, entryPoints: builtApart, plugins: [fromOtherBuild(shared)] });
  chmodSync(packagePath("dist/rolecall.js"), 0o755);
  return { inputs: { ...main.inputs, ...apart.inputs }, outputs: { ...main.outputs, ...apart.outputs } };
}
