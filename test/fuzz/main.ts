// Fuzzes every parser, or those named, and prints what became of the inputs. Exits with 1 on a find.
import { parseArgs } from "node:util";
import { fuzz } from "./run.ts";
import { subjects } from "./subjects/index.ts";

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" }, count: { type: "string", default: "1000000" } },
  allowPositionals: true,
});
const [seed, count] = [Number(values.seed), Number(values.count)];
if (!Number.isInteger(seed) || !Number.isInteger(count) || count < 1)
  throw new Error("--seed and --count take whole numbers, and --count one above 0.");
const available = Object.keys(subjects);
const unknown = positionals.find((name) => !available.includes(name));
if (unknown) throw new Error(`There is no subject ${unknown}. There are: ${available.join(", ")}.`);

// Most inputs are refused with a throw, whose stack trace would cost more than the parsing.
Error.stackTraceLimit = 0;
// The YAML library asks the environment at every token, and a plain object answers far sooner.
process.env = { ...process.env };

const escaped = (text) =>
  JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

for (const name of positionals.length > 0 ? positionals : available) {
  const subject = subjects[name]();
  const start = process.cpuUsage();
  const { tried, outcomes, finds } = fuzz(subject, { seed, count: Math.ceil(count * (subject.share ?? 1)) });
  subject.close?.();
  const { user, system } = process.cpuUsage(start);
  const shares = Object.entries(outcomes).map(([outcome, times]) => `${times} ${outcome}`);
  const seconds = ((user + system) / 1e6).toFixed(1);
  console.log(
    `${finds.length > 0 ? "FOUND" : "ok   "} ${name}: ${tried} inputs, ${seconds} s of CPU (${shares.join(", ")})`,
  );
  for (const { problem, input } of finds) console.log(`  ${problem}\n    ${escaped(input)}`);
  if (finds.length > 0) process.exitCode = 1;
}
