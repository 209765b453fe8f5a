import { resolve } from "node:path";
import packlist from "npm-packlist";

/**
 * The absolute paths that `npm pack` would publish, from the library that npm uses.
 * No script runs, so files that `prepack` would build count only if they exist.
 */
export async function publishedFiles(packageDir: string, manifest: object): Promise<Set<string>> {
  const tree = { path: packageDir, package: manifest, isProjectRoot: true, edgesOut: new Map() };
  return new Set((await packlist(tree)).map((file) => resolve(packageDir, file)));
}
