import type { Metafile } from "esbuild";
import { bundle } from "./bundle.ts";

/** The small programs that run inside Pi or beside an adapter, each in one file. */
export function buildPrograms(): Promise<Metafile>[] {
  const inPi = "src/rig/inside";
  return [
    bundle({
      entryPoints: [`${inPi}/probe.ts`, `${inPi}/early-dialogs.ts`, `${inPi}/herdr-stand-in.ts`],
      outdir: "dist/in-pi",
      banner: {},
    }),
    bundle({
      entryPoints: [`${inPi}/preload.ts`],
      outfile: "dist/in-pi/preload.cjs",
      format: "cjs",
      banner: {},
    }),
    bundle({ entryPoints: ["src/live/runner/adapter/serve-module.ts"], outdir: "dist" }),
  ];
}
