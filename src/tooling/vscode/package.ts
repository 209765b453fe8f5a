// npm run vsix   Builds rolecall.vsix in the repository's root.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../package-root.ts";
import { buildExtension } from "./build.ts";

const tools = packagePath("src/tooling/vscode/vsce");

export const vsix = packagePath("rolecall.vsix");

execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], {
  cwd: tools,
  stdio: ["ignore", 2, 2],
  shell: process.platform === "win32",
});
const folder = mkdtempSync(join(tmpdir(), "rolecall-vsix-"));
try {
  await buildExtension(folder);
  const vsce = join(tools, "node_modules/@vscode/vsce/vsce");
  const flags = ["--no-dependencies", "--allow-missing-repository", "--out", vsix];
  execFileSync(process.execPath, [vsce, "package", ...flags], { cwd: folder, stdio: ["ignore", 2, 2] });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
