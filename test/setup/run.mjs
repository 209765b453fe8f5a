// Sets up a clone (dependencies, both Pi versions, a new enough Node, the build), then runs its arguments.
// It uses only Node's own modules, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const onWindows = process.platform === "win32";

/** @param {string} command @param {string[]} args @param {string} cwd @returns {boolean} */
function succeeds(command, args, cwd = root) {
  // Standard output is kept for the command that the user asked for.
  return (
    spawnSync(command, args, { cwd, stdio: ["ignore", 2, 2], shell: onWindows && command === "npm" })
      .status === 0
  );
}

/** @param {string} message @returns {never} */
function stop(message) {
  console.error(`Set-up failed: ${message}`);
  process.exit(1);
}

/** @param {string} folder */
function installLocked(folder) {
  const lock = createHash("sha256")
    .update(readFileSync(join(folder, "package-lock.json")))
    .digest("hex");
  const stamp = join(folder, "node_modules", ".installed-lock");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  console.error(`Installing the locked dependencies of ${folder}`);
  const flags = ["--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];
  if (!succeeds("npm", ["ci", ...flags], folder)) stop(`npm ci did not succeed in ${folder}.`);
  writeFileSync(stamp, lock);
}

/** @param {string} node @returns {boolean} */
function runsPi(node) {
  const version = spawnSync(node, ["-p", "process.versions.node"], { encoding: "utf8" }).stdout ?? "";
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > 22 || (major === 22 && minor >= 19);
}

/** @returns {string} */
function nodeForPi() {
  const conda = join(root, "node_modules", ".node", "conda");
  const npm = join(root, "node_modules", ".node", "npm");
  const fromConda = onWindows ? join(conda, "node.exe") : join(conda, "bin", "node");
  const fromNpm = join(npm, "node_modules", "node", "bin", onWindows ? "node.exe" : "node");
  const present = [process.execPath, fromConda, fromNpm].find(runsPi);
  if (present) return present;

  console.error(
    `Pi needs Node 22.19 or newer and this is ${process.version}; installing Node 22 in node_modules`,
  );
  succeeds("micromamba", [
    "create",
    "-qy",
    "-p",
    conda,
    "--override-channels",
    "-c",
    "conda-forge",
    "nodejs>=22.19,<23",
  ]);
  if (runsPi(fromConda)) return fromConda;
  // This package gets its binary in an install script.
  succeeds("npm", ["install", "--prefix", npm, "--no-save", "--ignore-scripts=false", "node@22"]);
  return runsPi(fromNpm)
    ? fromNpm
    : stop("neither micromamba nor npm could install Node 22. Install it and retry.");
}

for (const folder of [".", "test/pi/1.0.3", "test/pi/latest", "test/report-tools", "test/install/tools"])
  installLocked(join(root, folder));
const node = nodeForPi();
if (!succeeds(node, ["--import", "tsx", "src/tooling/build/main.ts"])) stop("the build did not succeed.");

const [command, ...args] = process.argv.slice(2);
if (command) {
  const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
  const { status } = spawnSync(command === "node" ? node : command, args, {
    cwd: root,
    env,
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
}
