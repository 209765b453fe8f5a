import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const piVersions = ["1.0.3", "latest"];

export function installed(piVersion, name) {
  return join(fileURLToPath(new URL("../pi", import.meta.url)), piVersion, "node_modules", name);
}

export function piPath(piVersion = "latest") {
  return installed(piVersion, "@earendil-works/pi-coding-agent/dist/bundle/cli.js");
}

/** The third-party hosts that npm serves, by their rolecall name. */
export function realHosts(piVersion = "latest") {
  return {
    "pi-subagents": installed(piVersion, "pi-subagents"),
    "@tintinweb/pi-subagents": installed(piVersion, "@tintinweb/pi-subagents"),
    "pi-example": installed(piVersion, "@earendil-works/pi-coding-agent/examples/extensions/subagent"),
  };
}

/** A checkout of pi-herdr-agents v1.3.0, which npm does not serve. Skips the test without it. */
export function herdrCheckout(context) {
  context.skip(!process.env.PI_HERDR_AGENTS_HOST, "PI_HERDR_AGENTS_HOST is not set");
  return process.env.PI_HERDR_AGENTS_HOST;
}
