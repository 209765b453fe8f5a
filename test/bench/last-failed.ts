import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { piPath, realHosts } from "../support/real-packages.ts";
import { barePiStart, bin, interleaved, node, ratioRow, withFolder } from "./measure.ts";

const small = fileURLToPath(
  new URL("../../conformance/small-hosts/broken/last-task-unlimited.js", import.meta.url),
);

/** No description knows the first, and its case needs a mode too. The second starts a Pi for its child. */
const failures = [
  ["a small host that must be discovered", small, "delegation/limit-in-every-mode/parallel"],
  ["Pi's example host", realHosts()["pi-example"], "catalog/tool-limit-kept/launch-empty-list"],
];

export default function lastFailed() {
  return withFolder(async (folder) => {
    const rows = [];
    for (const [name, host, id] of failures) {
      const run = (...flags) =>
        node([bin, "test", "host", host, "--pi", piPath(), ...flags], /^1 case: 1 failed$/m, {
          state: join(folder, "state"),
        });
      const start = performance.now();
      await run("--filter", id);
      const firstMs = performance.now() - start;
      const ms = await interleaved({ bare: barePiStart(folder), again: () => run("--last-failed") }, 3);
      rows.push(
        ratioRow(`--last-failed with one case, on ${name} / bare Pi start`, ms.again, ms.bare, 10),
        ratioRow("that case with nothing remembered, as after an edit; timed once", firstMs, ms.bare),
      );
    }
    return rows;
  });
}
