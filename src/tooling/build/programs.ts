import { writeFileSync } from "node:fs";
import type { Metafile } from "esbuild";
import { packagePath } from "../../package-root.ts";
import { bundle } from "./bundle.ts";

/** The small programs that run inside Pi or VS Code, or beside an adapter, each in one file. */
export function buildPrograms(): Promise<Metafile>[] {
  const inPi = "src/rig/inside";
  return [
    bundle({
      entryPoints: ["early-dialogs", "herdr-reporter", "herdr-stand-in"].map((name) => `${inPi}/${name}.ts`),
      outdir: "dist/in-pi",
      banner: {},
    }),
    buildProbe(`${inPi}/probe.ts`),
    bundle({
      entryPoints: [`${inPi}/preload.ts`, `${inPi}/tell-pi.ts`],
      outdir: "dist/in-pi",
      outExtension: { ".js": ".cjs" },
      format: "cjs",
      banner: {},
    }),
    bundle({ entryPoints: { extension: "src/extension/index.ts" }, outdir: "dist", banner: {} }),
    bundle({
      entryPoints: ["src/tooling/vscode/extension.ts"],
      outfile: "dist/vscode-client.cjs",
      format: "cjs",
      external: ["vscode"],
      banner: {},
      minify: true,
    }),
    bundle({ entryPoints: ["src/live/runner/adapter/serve-module.ts"], outdir: "dist" }),
  ];
}

/** It is a whole package, since some hosts read the manifest of each one in Pi's settings. */
async function buildProbe(entry: string): Promise<Metafile> {
  const built = await bundle({ entryPoints: [entry], outdir: "dist/in-pi/probe", banner: {} });
  const manifest = {
    name: "rolecall-probe",
    private: true,
    type: "module",
    pi: { extensions: ["./probe.js"] },
  };
  writeFileSync(packagePath("dist/in-pi/probe/package.json"), `${JSON.stringify(manifest)}\n`);
  return built;
}
