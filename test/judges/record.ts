// npm run record [-- PATTERN]
// Remakes traces.jsonl: for each seeded fault of a small host, its case on that host and on the plain one.
// With PATTERN, only the cases whose id matches it are recorded again.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mapStrings } from "../../src/base/json.ts";
import { testHost } from "../../src/index.ts";
import { piPath } from "../support/real-packages.ts";
import { runFaulty, seededFaults } from "../support/seeded-faults.ts";

const maxLength = 40_000;
const folder = mkdtempSync(join(tmpdir(), "traces-"));
const saved = new URL("traces.jsonl", import.meta.url);
const isChosen = (id) => new RegExp(process.argv[2] ?? "").test(id);
const lines = readFileSync(saved, "utf8")
  .split("\n")
  .filter((line) => line && !isChosen(JSON.parse(line).id));

/** Keeps what a judge reads, and of Pi's own prompt only where it says that the child works. */
function keep(host, id, file) {
  const { events, ...heading } = JSON.parse(readFileSync(file, "utf8"));
  const read = events.filter(({ kind }) => ["step", "file", "observed", "notice", "ended"].includes(kind));
  const withoutPi = (text) => text.replace(/^You are an expert[\s\S]*?(?=<addendum>|<cwd>)/, "");
  const trace = mapStrings({ ...heading, events: read.map((event) => ({ ...event, ms: 0 })) }, withoutPi);
  const line = JSON.stringify({ host, id, trace });
  if (line.length <= maxLength) lines.push(line);
}

const faults = seededFaults.filter((fault) => fault.in.startsWith("small-host:") && isChosen(fault.caughtBy));
for (const fault of faults) {
  const { results } = await runFaulty(fault, { filters: [fault.caughtBy], trace: join(folder, "broken") });
  const { trace, evidence } = results.find(({ id }) => id === fault.caughtBy);
  if (trace && !evidence.expected.always) keep(fault.in, fault.caughtBy, trace);
}
const filters = [...new Set(faults.map(({ caughtBy }) => caughtBy))];
const plain = new URL("../../conformance/small-hosts/shapes/plain", import.meta.url).pathname;
const { results } = await testHost(plain, { pi: piPath(), filters, trace: join(folder, "plain") });
for (const { id, status, trace } of results) if (status === "pass" && trace) keep("plain", id, trace);

writeFileSync(saved, `${lines.sort().join("\n")}\n`);
rmSync(folder, { recursive: true });
