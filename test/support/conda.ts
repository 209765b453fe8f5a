import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** A program of conda-forge, installed into node_modules on first use. Throws where it cannot be had. */
export function condaProgram(name, versions, program = name) {
  const prefix = fileURLToPath(new URL(`../../node_modules/.conda/${name}`, import.meta.url));
  const stamp = join(prefix, ".installed");
  if (!existsSync(stamp)) {
    const args = ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", name + versions];
    const { status, error, stderr } = spawnSync("micromamba", args, { encoding: "utf8" });
    if (status !== 0) throw new Error(`micromamba could not install ${name}: ${error?.message ?? stderr}`);
    writeFileSync(stamp, "");
  }
  return join(prefix, "bin", program);
}
