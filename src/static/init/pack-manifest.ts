import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { peekJson } from "../../base/files/paths.ts";
import { isObject, type JsonObject } from "../../base/json.ts";

// All that `npm init` and `npm install` write.
const npmKeys = [
  "name",
  "version",
  "description",
  "main",
  "scripts",
  "keywords",
  "author",
  "license",
  "type",
  "private",
  "directories",
  "dependencies",
  "devDependencies",
  "repository",
  "bugs",
  "homepage",
];

/** The folder's package.json, if all that it does so far is install rolecall. */
export function blankManifest(folder: string): JsonObject | undefined {
  const manifest = peekJson(join(folder, "package.json")) ?? {};
  const { dependencies, devDependencies, main = "index.js" } = manifest;
  const isBlank =
    "pi-rolecall" in { ...Object(dependencies), ...Object(devDependencies) } &&
    Object.keys(Object(dependencies)).every((name) => name === "pi-rolecall") &&
    Object.keys(manifest).every((key) => npmKeys.includes(key)) &&
    !existsSync(join(folder, String(main)));
  return isBlank ? manifest : undefined;
}

/** `model` as the manifest of a new pack whose release `gate` must pass, and which takes rolecall from `range`. What `blank` says is kept. */
export function packManifest(
  model: JsonObject,
  folder: string,
  { gate, range }: { gate: string; range: string },
  blank: JsonObject = {},
): JsonObject {
  const { license: _license, ...shared } = model;
  const name = basename(resolve(folder))
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  const scripts = isObject(blank.scripts) ? blank.scripts : {};
  // npm's default `main` names no file, and a pack's users have no use for rolecall.
  const { main: _main, dependencies, devDependencies, ...kept } = blank;
  const tools = {
    ...Object(model.devDependencies),
    ...Object(dependencies),
    ...Object(devDependencies),
    "pi-rolecall": range,
  };
  return {
    ...shared,
    name: name || "my-roles",
    ...kept,
    devDependencies: tools,
    description: blank.description || "Roles for Pi subagents",
    keywords: [...new Set([blank.keywords ?? [], model.keywords].flat())],
    // npm's default would make the extension CommonJS.
    type: model.type,
    scripts: { ...scripts, prepublishOnly: [scripts.prepublishOnly, gate].filter(Boolean).join(" && ") },
  };
}
