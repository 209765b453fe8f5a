import type { Settings } from "../../../spec/generated/settings.ts";
import type { Host } from "../../descriptions/resolve-host.ts";

/** A project's settings, ready to use. */
export interface ProjectSettings {
  /** Absent where the project has no settings file. */
  file?: string;
  hosts: Host[];
  severity: NonNullable<Settings["severity"]>;
  /** As written: names and globs. */
  extraTools: string[];
  /** Takes an absolute path. */
  isIgnored(path: string): boolean;
  isExtraTool(name: string): boolean;
}
