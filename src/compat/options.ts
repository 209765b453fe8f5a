export interface CompatOptions {
  /** Packages that only the parent loads, as with Pi's `-e`. */
  parentOnly?: string[];
  /** Check the user's settings too. That is the default where no package is named, or a folder is. */
  withSettings?: boolean;
  agentDir?: string;
  cwd?: string;
  /** Overrides what Pi has saved about trusting the project. */
  trustProject?: boolean;
  /** A `pi` executable. */
  pi?: string;
  timeoutMs?: number;
}
