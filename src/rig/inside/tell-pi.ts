// Loads first in each Node or Bun below a wrapper. In the one that is Pi, it tells how Pi was run and ends the
// process, so that nothing of Pi runs in the user's own home.
import { writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { realPath } from "../../base/files/paths.ts";
import { type PiRun, piHolding, runMark } from "./installed-pi.ts";
import { inBunBinary } from "./runtime.ts";

const { execPath, versions } = process;
const script = process.argv[1];
// By these Pi finds its programs, its modules and its own files. Any other variable may be a secret.
const { PATH, NODE_PATH, PI_PACKAGE_DIR } = process.env;

if (script) {
  const isBinary = inBunBinary.test(script);
  const found = piHolding(
    isBinary ? join(PI_PACKAGE_DIR || dirname(execPath), "package.json") : realPath(script),
  );
  if (found) {
    const run: PiRun = {
      folder: found.folder,
      version: found.version,
      runtime: execPath,
      // Node's flags are left out, since one may load a file of the user's keys.
      args: isBinary ? [] : [realPath(script)],
      versions: { node: versions.node, bun: versions.bun },
      env: { PATH, NODE_PATH, PI_PACKAGE_DIR },
    };
    // A Windows shell may recode anything but ASCII.
    writeSync(1, `\n${runMark}${encodeURIComponent(JSON.stringify(run))}\n`);
    process.exit(0);
  }
}
