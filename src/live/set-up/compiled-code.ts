// A copy has caches of its own, since compiled code holds the secrets of its source. They start warm, from what is
// kept of Pi and of a published host.
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { namesIn, peekText, realPath } from "../../base/files/paths.ts";
import { putScratchFile } from "../../base/files/write-file.ts";
import { lastingCache, temporaryFolder } from "../../rig/pi-environment.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";

const ofBarePi = ({ options }: PiSetup): string => lastingCache(`bare-pi-${options.pi.version}`);
const ownFolder = ({ scratch }: PiSetup): string => join(scratch.root, "tmp");

/** The environment of a Pi that loads nothing of the user's, and so may fill a lasting cache. */
export function withCachesOfBarePi(setup: PiSetup): NodeJS.ProcessEnv {
  const folder = temporaryFolder(join(ownFolder(setup), "bare-pi"), ofBarePi(setup));
  return { TMPDIR: folder, TMP: folder, TEMP: folder };
}

/** Where the folder is there already, the rig links no lasting cache into it. */
export function giveOwnCaches(setup: PiSetup, warmFrom?: PiSetup): void {
  mkdirSync(ownFolder(setup), { recursive: true });
  const source = warmFrom ? ownFolder(warmFrom) : ofBarePi(setup);
  for (const name of ["jiti", "node-compile-cache"])
    orCold(() => cpSync(join(source, name), join(ownFolder(setup), name), { recursive: true }));
}

/** For the copy of a described host from npm. Returns a function that keeps what Pi has compiled of it since. */
export function lendCompiledHost(setup: PiSetup, folder: string): () => void {
  const files = globSync("**/*.{ts,js}", {
    cwd: realPath(folder),
    absolute: true,
    ignore: "**/node_modules",
  });
  const own = { cache: join(ownFolder(setup), "jiti"), scratchName: basename(setup.scratch.root) };
  const lasting = { cache: lastingCache("copied-hosts"), scratchName: "rolecall-copy" };
  // jiti names an entry by the path of its source, and writes that path into the code.
  function carry(from: typeof own, to: typeof own): void {
    const tagOf = (file: string, { scratchName }: typeof own): string =>
      createHash("md5").update(file.replaceAll(own.scratchName, scratchName)).digest("hex").slice(0, 8);
    const tags = new Map(files.map((file) => [tagOf(file, from), tagOf(file, to)]));
    for (const name of namesIn(from.cache)) {
      const [, stem, tag = "", ending] = /^(.*)\.(\w{8})\.(\w+)$/.exec(name) ?? [];
      if (!tags.has(tag)) continue;
      const target = join(to.cache, `${stem}.${tags.get(tag)}.${ending}`);
      const code = readFileSync(join(from.cache, name), "utf8").replaceAll(from.scratchName, to.scratchName);
      if (peekText(target) !== code) putScratchFile(target, code);
    }
  }
  orCold(() => carry(lasting, own));
  return () => orCold(() => carry(own, lasting));
}

function orCold(work: () => void): void {
  try {
    work();
  } catch {
    // Nothing is kept yet, or the installation is read-only.
  }
}
