import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fallbackHost } from "../../../spec/check-constants.ts";
import { type starterKinds, starterLanguages } from "../../../spec/starters.ts";
import { descriptionFileName } from "../../base/installed/identity.ts";
import { packagePath } from "../../package-root.ts";
import { starterDescription } from "./starter-description.ts";
import { starterPack } from "./starter-pack.ts";

export interface StarterOptions {
  language?: (typeof starterLanguages)[number];
  like?: string;
  host?: string[];
}

export interface Starter {
  /** Content by path below the folder. */
  files: Record<string, string | Uint8Array>;
  /** The one of them that takes the place of an existing file, whose content it keeps. */
  completed?: string;
  caveat?: string;
  advice: string;
  /** The arguments of `rolecall test` that try it. */
  test: string[];
  adapter?: string[];
}

const adapters = {
  javascript: { file: "rolecall-adapter.mjs", interpreter: [] },
  python: { file: "rolecall_adapter.py", interpreter: [process.platform === "win32" ? "py" : "python3"] },
};

export const starters: Record<
  (typeof starterKinds)[number],
  (folder: string, options: StarterOptions, pinned: string[]) => Starter
> = {
  adapter(folder, { language = starterLanguages[0] }) {
    const { file, interpreter } = adapters[language];
    return {
      files: { [file]: readFileSync(packagePath("conformance/starters", file), "utf8") },
      advice:
        "It passes the catalog profile with a small loader of its own. Put your host's in its place, and run:",
      test: ["adapter"],
      adapter: [...interpreter, join(folder, file)],
    };
  },

  host(folder, { like = "reference:role-packs" }) {
    return {
      files: { [descriptionFileName]: starterDescription(folder, like) },
      advice: `It describes a host that behaves as ${like} does. Change what differs in yours, or delete it to have one drafted from your running host. Then run:`,
      test: ["host", folder],
    };
  },

  pack: (folder, { host = [fallbackHost] }, pinned) => starterPack(folder, host, pinned),
};
