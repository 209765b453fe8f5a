// Runs every benchmark in this folder, or those named, and prints each ratio beside its target.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const available = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".ts") && !["main.ts", "measure.ts"].includes(file))
  .map((file) => file.slice(0, -3));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;
const unknown = chosen.find((name) => !available.includes(name));
if (unknown) throw new Error(`There is no benchmark ${unknown}. There are: ${available.join(", ")}.`);

// A build that links its libraries dynamically starts far more slowly, which flatters every short command.
const build = process.config.variables.node_shared ? "a shared-library build" : "a static build";
console.log(`Node ${process.versions.node} (${build}), ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const benchmark of chosen) {
  for (const { name, ratio, target, atLeast, detail, skipped } of await (
    await import(`./${benchmark}.ts`)
  ).default()) {
    if (skipped) {
      console.log(`skipped  ${name}: ${skipped}`);
      continue;
    }
    const isMet = atLeast ? ratio >= target : ratio <= target;
    const verdict = target === undefined ? "" : isMet ? "met" : "MISSED";
    const goal = target === undefined ? "no target" : `target ${atLeast ? "at least" : "at most"} ${target}`;
    console.log(`${verdict.padEnd(8)} ${name}: ${ratio.toFixed(2)} (${goal}; ${detail})`);
    if (verdict === "MISSED") process.exitCode = 1;
  }
}
