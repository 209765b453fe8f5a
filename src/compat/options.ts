import type { Places } from "../files/paths.ts";
import type { Pi } from "../targets/live/pi/find-pi.ts";

export interface CompatOptions {
  /** Packages that only the parent loads, as with Pi's `-e`. */
  parentOnly?: string[];
  /** Check the user's settings too. That is the default where no package is named, or a folder is. */
  withSettings?: boolean;
  agentDir?: string;
  cwd?: string;
  /** Overrides what Pi has saved about trusting the project. */
  trustProject?: boolean;
  /** Where the hosts' own files are, for a check that leaves the settings out. */
  hostFilesFrom?: Places;
  /** A `pi` executable. */
  pi?: string | Pi;
  timeoutMs?: number;
}
