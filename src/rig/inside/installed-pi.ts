import { dirname, join } from "node:path";
import { piPackageName } from "../../../spec/pi.ts";
import { peekJson, selfAndAncestors } from "../../base/files/paths.ts";

export interface InstalledPi {
  /** Has its package.json and examples, also beside the standalone binary. */
  folder: string;
  version: string;
  /** The script that npm links as `pi`. */
  script: string;
}

/** How a wrapper ran Pi, as that Pi's process tells it. */
export interface PiRun extends Omit<InstalledPi, "script"> {
  runtime: string;
  /** Pi's script. None for the standalone binary. */
  args: string[];
  versions: { node: string; bun?: string };
  env: NodeJS.ProcessEnv;
}

/** Starts the line of standard output that holds a `PiRun`. */
export const runMark = "rolecall-found-pi:";

/** The package that holds this real path, if that is Pi's. */
export function piHolding(file: string): InstalledPi | undefined {
  for (const folder of selfAndAncestors(dirname(file))) {
    const { name, version, bin } = peekJson(join(folder, "package.json")) ?? {};
    if (name === piPackageName)
      return { folder, version: String(version), script: join(folder, String(Object(bin).pi)) };
    if (name) break;
  }
  return undefined;
}
