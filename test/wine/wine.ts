// Runs the built command on Node for Windows, under Wine.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { bin, folderWith, repository } from "../support/cli.ts";
import { condaPackage } from "../support/conda.ts";

const prefix = join(repository, "node_modules/.cache/wine");
const wineEnv = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  LANG: "C.UTF-8",
  WINEPREFIX: prefix,
  WINEDEBUG: "-all",
  // A program that crashes would wait for ever in the debugger.
  WINEDLLOVERRIDES: "winedbg.exe=d",
};

/** Where Git for Windows puts its bash, and Pi looks for it. */
const gitBash = join(prefix, "drive_c/Program Files/Git/bin");

const nodeFolder = () => condaPackage("nodejs", ">=22.19,<23", "win-64");
export const bashFolder = () => join(condaPackage("m2-bash", "", "win-64"), "Library/usr/bin");

export const onDrive = (path) => `Z:${path.replaceAll("/", "\\")}`;

export function startWine() {
  if (!which.sync("wine", { nothrow: true }))
    throw new Error("Wine is not on PATH. On Debian, install the packages wine and wine64.");
  mkdirSync(dirname(prefix), { recursive: true });
  if (!existsSync(join(prefix, "system.reg")))
    execFileSync("wine", ["winecfg", "-v", "win10"], { env: wineEnv, stdio: "ignore" });
  mkdirSync(dirname(gitBash), { recursive: true });
}

/** Ends only what runs in our own prefix. */
export function stopWine() {
  spawnSync("wineserver", ["--kill"], { env: wineEnv, stdio: "ignore" });
}

/** Its temporary folder has a space and an accent in its path, as a user's may. */
export async function rolecallOnWindows(args, { cwd = repository, env = {}, hasBash = true } = {}) {
  rmSync(gitBash, { force: true });
  if (hasBash) symlinkSync(bashFolder(), gitBash);
  const folder = folderWith({ "Zoë Temp/.keep": "" });
  const temporary = join(folder, "Zoë Temp");
  const variables = { TEMP: onDrive(temporary), TMP: onDrive(temporary), ...env };
  // Node cannot write to a pipe of Unix.
  const files = ["stdout", "stderr"].map((name) => join(folder, name));
  const descriptors = files.map((file) => openSync(file, "w"));
  const child = spawn("wine", [join(nodeFolder(), "node.exe"), onDrive(bin), ...args], {
    cwd,
    stdio: ["ignore", ...descriptors],
    env: {
      ...wineEnv,
      WINEPATH: onDrive(nodeFolder()),
      NO_COLOR: "1",
      NODE_OPTIONS: `--require ${JSON.stringify(onDrive(join(repository, "test/wine/mend-wine.cjs")))}`,
      ROLECALL_STATE_DIR: onDrive(join(folder, "state")),
      VARIABLES_FOR_WINDOWS: JSON.stringify(variables),
    },
  });
  const [code] = await once(child, "exit");
  descriptors.forEach(closeSync);
  const [stdout, stderr] = files.map((file) => readFileSync(file, "utf8"));
  return { code, stdout, stderr, temporary, json: () => JSON.parse(stdout || stderr) };
}
