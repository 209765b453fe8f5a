import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { quote } from "shell-quote";
import { CannotRunError } from "../base/errors.ts";
import { packagePath } from "../package-root.ts";
import type { Pi } from "./find-pi.ts";
import { parentsPane } from "./inside/probe-protocol.ts";
import { preloading } from "./inside/runtime.ts";
import type { Scratch } from "./scratch.ts";

// Windows cannot start programs without these. Nothing else of the user's environment is passed on.
const systemVariables = ["SystemRoot", "ComSpec", "PATHEXT", "ProgramFiles", "ProgramFiles(x86)"];

export function piEnvironment(scratch: Scratch, pi: Pi): NodeJS.ProcessEnv {
  const temporary = temporaryFolder(join(scratch.root, "tmp"), lastingCache());
  addProgram(scratch, "pi", pi.command);
  const { NODE_OPTIONS, BUN_OPTIONS } = preloading(packagePath("dist/in-pi/preload.cjs"));
  return {
    ...pi.env,
    ...Object.fromEntries(systemVariables.map((name) => [name, process.env[name]])),
    PATH: [join(scratch.root, "bin"), dirname(pi.node.path), pi.env?.PATH ?? process.env.PATH].join(
      delimiter,
    ),
    HOME: scratch.home,
    ...windowsHome(scratch.home),
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
    NO_COLOR: "1",
    // Without it, tmux prints `_` for a tab and for all that is not ASCII. Each system is sure to have only its own.
    LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
    // Pi runs npm to look for a package, at one point with the user's own HOME, where npm would leave logs.
    npm_config_cache: join(temporary, "npm"),
    npm_config_update_notifier: "false",
    GIT_CEILING_DIRECTORIES: dirname(scratch.root),
    // Pi turns this cache on for itself, but not for a program that only imports it.
    NODE_COMPILE_CACHE: join(temporary, "node-compile-cache"),
    NODE_OPTIONS,
    // A tail call would take its caller off the stack, by which the preload tells a package from Pi.
    ...(pi.bun && { BUN_OPTIONS, BUN_JSC_useTailCalls: "0" }),
    PI_CODING_AGENT_DIR: scratch.agentDir,
    PI_OFFLINE: "1",
    PI_SKIP_VERSION_CHECK: "1",
    PI_TELEMETRY: "0",
  };
}

/** Node would pass on the user's own HOMEDRIVE and HOMEPATH, and packages take the other two for granted. */
function windowsHome(home: string): NodeJS.ProcessEnv {
  if (process.platform !== "win32") return { USERPROFILE: home };
  const data = { APPDATA: join(home, "AppData/Roaming"), LOCALAPPDATA: join(home, "AppData/Local") };
  for (const folder of Object.values(data)) mkdirSync(folder, { recursive: true });
  return { USERPROFILE: home, HOMEDRIVE: home.slice(0, 2), HOMEPATH: home.slice(2), ...data };
}

/** Puts the stand-in for `herdr` on Pi's PATH, and returns what a Herdr pane would have set. */
export function herdrStandIn(scratch: Scratch): NodeJS.ProcessEnv {
  addProgram(scratch, "herdr", [process.execPath, packagePath("dist/in-pi/herdr-stand-in.js")]);
  return {
    HERDR_ENV: "1",
    HERDR_BIN_PATH: join(scratch.root, "bin", "herdr"),
    HERDR_PANE_ID: parentsPane.pane_id,
    HERDR_TAB_ID: parentsPane.tab_id,
    HERDR_WORKSPACE_ID: parentsPane.workspace_id,
  };
}

function addProgram(scratch: Scratch, name: string, command: string[]): void {
  const file = join(scratch.root, "bin", name);
  if (existsSync(file)) return;
  scratch.write(file, `#!/bin/sh\nexec ${quote(command)} "$@"\n`, "kept");
  chmodSync(file, 0o755);
  try {
    accessSync(file, constants.X_OK);
  } catch {
    // A host would get whichever comes next on PATH.
    rmSync(file);
    throw new CannotRunError(
      `No program may run in ${dirname(scratch.root)}, where rolecall puts the ${name} that a host starts. Set TMPDIR to a folder that is not mounted with noexec.`,
    );
  }
  if (process.platform !== "win32") return;
  const quoted = command.map((part) => `"${part.replaceAll("%", "%%")}"`).join(" ");
  // cmd reads a script in the console's code page, and 65001 is UTF-8.
  writeFileSync(`${file}.cmd`, `@chcp 65001 >nul\r\n@${quoted} %*\r\n`);
}

export function lastingCache(...steps: string[]): string {
  return resolve(process.env.ROLECALL_CACHE_DIR || packagePath("node_modules/.cache/rolecall"), ...steps);
}

/** Pi keeps compiled code in its temporary folder. Only those caches outlive the run, or every start would be cold. */
export function temporaryFolder(folder: string, caches: string): string {
  if (!mkdirSync(folder, { recursive: true })) return folder;
  for (const name of ["jiti", "node-compile-cache"]) {
    try {
      mkdirSync(join(caches, name), { recursive: true });
      accessSync(join(caches, name), constants.W_OK);
      symlinkSync(join(caches, name), join(folder, name), "junction");
    } catch {
      // A read-only installation runs cold.
    }
  }
  return folder;
}
