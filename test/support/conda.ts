import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** A package of conda-forge, installed into node_modules on first use. Throws where it cannot be had. */
export function condaPackage(name, versions = "", platform = undefined) {
  const folder = platform ? `${name}-${platform}` : name;
  const prefix = fileURLToPath(new URL(`../../node_modules/.conda/${folder}`, import.meta.url));
  const stamp = join(prefix, ".installed");
  if (!existsSync(stamp)) {
    const args = ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", name + versions];
    if (platform) args.push("--platform", platform);
    const { status, error, stderr } = spawnSync("micromamba", args, { encoding: "utf8" });
    if (status !== 0) throw new Error(`micromamba could not install ${name}: ${error?.message ?? stderr}`);
    writeFileSync(stamp, "");
  }
  return prefix;
}

export function condaProgram(name, versions, program = name) {
  return join(condaPackage(name, versions), "bin", program);
}
