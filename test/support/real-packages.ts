export * from "../../src/tooling/real-packages.ts";

/** A checkout of pi-herdr-agents v1.3.0, which npm does not serve. Skips the test without it. */
export function herdrCheckout(context) {
  context.skip(!process.env.PI_HERDR_AGENTS_HOST, "PI_HERDR_AGENTS_HOST is not set");
  return process.env.PI_HERDR_AGENTS_HOST;
}
