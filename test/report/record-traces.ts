// node --import tsx test/report/record-traces.ts
// Remakes the traces of seeded faults on which the timeline is tested.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { saveTrace } from "../../src/rig/save-traces.ts";
import { runFaulty, seededFaults } from "../support/seeded-faults.ts";

const folder = mkdtempSync(join(tmpdir(), "traces-"));

/** Each line stays a line, so that the role's prompt is as deep in Pi's as it was. */
const withoutPi = ({ role, text }) => ({
  role,
  text: role === "system" ? text.replace(/^(?!Read the logs).{30,}$/gm, "Pi's words.") : text,
});

for (const name of ["last-task-unlimited", "always-completed", "never-stops"]) {
  const fault = seededFaults.find((each) => each.in === `small-host:${name}`);
  const { results } = await runFaulty(fault, { filters: [fault.caughtBy], trace: folder });
  const { trace } = results.find(({ id }) => id === fault.caughtBy);
  // Without the verdict and what the judges read, only the events can show the fault.
  const { version, title, events } = JSON.parse(readFileSync(trace, "utf8"));
  const kept = events
    .filter(({ kind }) => kind !== "observed")
    .map((event) => (event.messages ? { ...event, messages: event.messages.map(withoutPi) } : event));
  saveTrace(fileURLToPath(new URL(`traces/${name}.json`, import.meta.url)), { version, title, events: kept });
}
rmSync(folder, { recursive: true });
