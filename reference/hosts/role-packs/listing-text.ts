import type { Listing } from "../../../spec/generated/operations.ts";

export function listingText({ roles, diagnostics }: Listing): string {
  const roleLines = roles.map(
    ({ name, source, pack, description }) =>
      `• ${name} (${pack ? `package:${pack}` : source})${description ? ` — ${description}` : ""}`,
  );
  return [
    ...(roles.length > 0 ? roleLines : ["No roles found."]),
    ...diagnostics.map(({ message }) => `! ${message}`),
  ].join("\n");
}
