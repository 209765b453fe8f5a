// The pinned releases of Pi and of the third-party hosts, which `npm run setup` installs.
import { packagePath } from "../package-root.ts";

export const piVersions = ["1.0.3", "latest"];

export function installed(piVersion: string, name: string): string {
  return packagePath("test/pi", piVersion, "node_modules", name);
}

export function piPath(piVersion = "latest"): string {
  return installed(piVersion, "@earendil-works/pi-coding-agent/dist/bundle/cli.js");
}

/** The third-party hosts that npm serves, by their rolecall name. */
export function realHosts(piVersion = "latest"): Record<string, string> {
  return {
    "pi-subagents": installed(piVersion, "pi-subagents"),
    "@tintinweb/pi-subagents": installed(piVersion, "@tintinweb/pi-subagents"),
    "pi-example": installed(piVersion, "@earendil-works/pi-coding-agent/examples/extensions/subagent"),
  };
}
