import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { HostDescription } from "../../../spec/generated/host-description.ts";
import { type GeneratedFiles, markdownPage, markdownTable, tableModule } from "./generated-file.ts";
import { assertValid, loadSchema } from "./load-formats.ts";

export async function generateHosts(root: string): Promise<GeneratedFiles> {
  const schema = await loadSchema(root, "spec/kit/host-description.ts", "complete");
  const hosts = readdirSync(join(root, "spec/hosts"))
    .sort()
    .map((folder) => {
      const host = mergedDescription(join(root, "spec/hosts", folder));
      assertValid(schema, host, `spec/hosts/${folder}`);
      return host;
    });
  return {
    "spec/generated/hosts.ts": tableModule({
      source: "spec/hosts",
      imports: 'import type { HostDescription } from "./host-description.ts";',
      name: "describedHosts",
      type: "HostDescription[]",
      value: hosts,
    }),
    "docs/reference/hosts.md": hostsPage(hosts),
  };
}

/** A built-in description is split in two: how to drive the host, and how it reads roles. */
function mergedDescription(folder: string): HostDescription {
  const parts: Partial<HostDescription>[] = readdirSync(folder)
    .sort()
    .map((file) => parse(readFileSync(join(folder, file), "utf8")));
  const releases = parts.flatMap((part) => part.releases ?? []);
  return Object.assign({}, ...parts, releases.length > 0 ? { releases } : {});
}

function hostsPage(hosts: HostDescription[]): string {
  const rows = hosts.map((host) => [
    `\`${host.name}\``,
    host.retired ? `${host.newest}, and now retired` : host.newest,
    host.measuredOn?.join(", ") || "none: read only",
    host.profiles.join(", "),
    host.locations.map((location) => `\`${location.path}\``).join(", "),
  ]);
  return markdownPage("spec/hosts", [
    "# Described hosts",
    "A version that was not run is described from its source and documents. A version past the newest described is judged as that one.",
    markdownTable(
      ["Name", "Newest described", "Versions run", "Profiles", "Role folders, weakest first"],
      rows,
    ),
  ]);
}
