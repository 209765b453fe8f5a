import { piPackageName } from "../pi.ts";

/** What the authors of a package say that they tested it with, by `name@version` and then by peer. */
export const testedVersions: Record<string, Record<string, string>> = {
  "pi-herdr-roles@0.1.0": { "pi-herdr-agents": "3.0.0", [piPackageName]: "1.0.3" },
};
