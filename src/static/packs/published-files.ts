import { join, resolve } from "node:path";
import packlist from "npm-packlist";
import { isFile, pathBelow } from "../../base/files/paths.ts";
import type { JsonObject } from "../../base/json.ts";
import { runBeforePublishing, stringsAt } from "./read-manifest.ts";

/** The major version of the npm that runs this as a gate, and so is about to publish. */
export function publishingNpm(): number | undefined {
  const { npm_lifecycle_event: script = "", npm_config_user_agent: agent = "" } = process.env;
  return (runBeforePublishing.includes(script) && Number(/^npm\/(\d+)/.exec(agent)?.[1])) || undefined;
}

/**
 * The absolute paths that `npm pack` would publish, from the library that npm uses.
 * No script runs, so files that `prepack` would build count only if they exist.
 */
export async function publishedFiles(
  packageDir: string,
  manifest: JsonObject,
  npm = publishingNpm() ?? 11,
): Promise<Set<string>> {
  const read = npm >= 12 ? asNpm12Reads(packageDir, manifest) : manifest;
  const tree = { path: packageDir, package: read, isProjectRoot: true, edgesOut: new Map() };
  return new Set((await packlist(tree)).map((file) => resolve(packageDir, file)));
}

/** Those of these files that an installation from npm would lack, and how to have them published. */
export async function leftUnpublished(
  { folder, manifest }: { folder: string; manifest: JsonObject },
  files: string[],
  npm?: number,
): Promise<{ missing: string[]; hint: string }> {
  const published = await publishedFiles(folder, manifest, npm);
  const bundle = manifest.bundleDependencies ?? manifest.bundledDependencies;
  const bundled = bundle === true ? Object.keys(Object(manifest.dependencies)) : [bundle].flat();
  const dependencyOf = (file: string): string | undefined =>
    /^node_modules\/((@[^/]+\/)?[^/]+)/.exec(pathBelow(folder, file) ?? "")?.[1];
  const missing = files.filter(
    (file) => !published.has(file) && !bundled.some((name) => name && name === dependencyOf(file)),
  );
  const dependency = missing.map(dependencyOf).find(Boolean);
  return {
    missing,
    hint: dependency
      ? `npm installs ${dependency} beside the pack, and not in it. Add it to "bundleDependencies".`
      : 'Add the path to "files", or take it out of .npmignore. npm never publishes links.',
  };
}

/**
 * A manifest that gives, by our library, what npm 12 publishes. Its own library needs a newer Node.
 * It expands `files` as globs from the root, and a file that is named there no longer overrules a nested ignore file.
 */
function asNpm12Reads(folder: string, manifest: JsonObject): JsonObject {
  if (!Array.isArray(manifest.files)) return manifest;
  // The brackets keep the library from taking the entry for a file's own name.
  const files = stringsAt(manifest, "files").map((entry) => {
    const anchored = entry.replace(/^(!?)(\.?\/)?/, "$1/");
    return isFile(join(folder, entry)) ? anchored.replace(/\w$/, "[$&]") : anchored;
  });
  return { ...manifest, files };
}
