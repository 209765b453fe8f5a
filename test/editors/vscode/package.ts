// Builds rolecall.vsix in the repository's root.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { packagePath } from "../../../src/package-root.ts";
import { buildExtension } from "../../../src/tooling/build/vscode-extension.ts";
import { withFolder } from "../../bench/measure.ts";

const here = fileURLToPath(new URL(".", import.meta.url));
const stdio = ["ignore", 2, 2];

export const vsix = packagePath("rolecall.vsix");

execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], {
  cwd: here,
  stdio,
  shell: process.platform === "win32",
});
await withFolder(async (folder) => {
  await buildExtension(folder);
  const vsce = join(here, "node_modules/@vscode/vsce/vsce");
  const flags = ["--no-dependencies", "--allow-missing-repository", "--out", vsix];
  execFileSync(process.execPath, [vsce, "package", ...flags], { cwd: folder, stdio });
});
