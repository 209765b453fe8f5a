// Runs every benchmark in this folder, or those named, and prints each ratio beside its target.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const available = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".ts") && !["main.ts", "measure.ts"].includes(file))
  .map((file) => file.slice(0, -3));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;
const unknown = chosen.find((name) => !available.includes(name));
if (unknown) throw new Error(`There is no benchmark ${unknown}. There are: ${available.join(", ")}.`);

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}`);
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
