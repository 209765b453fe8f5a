import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import valid from "semver/functions/valid.js";
import { Document, isMap, isScalar } from "yaml";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { resolveHost } from "../../base/descriptions/resolve-host.ts";
import { UsageError } from "../../base/errors.ts";
import { openPackage } from "../../base/installed/pi-package.ts";
import { packagePath } from "../../package-root.ts";

interface DescriptionSchema {
  properties: Record<string, { description?: string; $ref?: string }>;
  definitions: Record<string, { description?: string }>;
}

/** A built-in description, renamed for the package in `folder`, with the meaning of each key above it. */
export function starterDescription(folder: string, like: string): string {
  const drivable = describedHosts.filter((host) => resolveHost(host).list);
  const model = drivable.find(({ name }) => name === like);
  if (!model)
    throw new UsageError(
      `--like takes one of: ${drivable.map(({ name }) => name).join(", ")}. It got ${like}.`,
    );
  const own = existsSync(join(folder, "package.json")) ? openPackage(folder) : undefined;
  const {
    release: _release,
    package: _package,
    repository: _repository,
    measuredOn: _measuredOn,
    ...facts
  } = resolveHost(model);
  const document = new Document(
    {
      version: model.version,
      ...facts,
      name: own?.name ?? "my-host",
      newest: valid(own?.version) ?? "0.1.0",
      // Nothing has been measured on this host yet.
      evidence: "read",
    },
    { aliasDuplicateObjects: false },
  );

  const { properties, definitions }: DescriptionSchema = JSON.parse(
    readFileSync(packagePath("spec/schemas/host-description.json"), "utf8"),
  );
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    if (!isScalar(key)) continue;
    const { description, $ref = "" } = properties[String(key.value)] ?? {};
    const meaning = description ?? definitions[$ref.split("/").at(-1) ?? ""]?.description;
    if (meaning) key.commentBefore = ` ${meaning}`;
  }
  return document.toString();
}
