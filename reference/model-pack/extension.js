import { fileURLToPath } from "node:url";

const roles = fileURLToPath(new URL("./roles", import.meta.url));

/** @param {import("@earendil-works/pi-coding-agent").ExtensionAPI} pi */
export default function modelPack(pi) {
  // No await before register: a host takes only what arrives before its emit returns.
  const unsubscribe = pi.events.on("pi-herdr-subagents:roles:discover:v1", (data) => {
    const request = /** @type {{ apiVersion: unknown, register(path: string): void }} */ (data);
    if (request.apiVersion === 1) request.register(roles);
  });
  pi.on("session_shutdown", () => unsubscribe());
}
