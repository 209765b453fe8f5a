import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { EventReader } from "../../reference/artifacts/event-reader.ts";
import { killStorm } from "../artifacts/kill-storm.ts";
import { lines, logOf, watchingFs } from "../artifacts/support.ts";
import { bin, interleaved, node, withFolder } from "./measure.ts";

const clean = /1 file checked: 0 errors, 0 warnings\./;
const megabytesAllowed = 200;

const floorScript = `
import { createReadStream } from "node:fs";
let rest = "", rows = 0;
for await (const chunk of createReadStream(process.argv[2], { encoding: "utf8", highWaterMark: 256 * 1024 })) {
  const lines = (rest + chunk).split("\\n");
  rest = lines.pop();
  for (const line of lines) if (JSON.parse(line)) rows++;
}
console.log(rows, "rows");`;

/** Turns of so many tool calls, each ending in a completion with a real 2 KB snapshot if `hasSnapshots`. */
function writeLog(folder, megabytes, toolCalls, hasSnapshots) {
  mkdirSync(join(folder, "outputs"), { recursive: true });
  const answer = "A line of the answer, which is checked by its hash.\n".repeat(40);
  const sha256 = createHash("sha256").update(answer).digest("hex");
  let pending = "";
  for (let bytes = 0, turn = 0; bytes < megabytes * 1e6; turn++) {
    const turnId = turn.toString(16).padStart(8, "0");
    const row = (type, keys) => ({
      version: 2,
      eventId: randomUUID(),
      turnId,
      ts: 1.8e12 + bytes,
      type,
      status: "running",
      ...keys,
    });
    const calls = Array.from({ length: 2 * toolCalls }, (_, n) =>
      row("tool_activity", {
        phase: n % 2 ? "end" : "start",
        tool: "read",
        summary: `src/module-${turn + (n >> 1)}.ts`,
      }),
    );
    const completion = row("completion", { status: "done", outcome: "done", source: "agent_settled" });
    if (hasSnapshots) {
      completion.output = {
        path: join(folder, "outputs", `${completion.eventId}.md`),
        bytes: answer.length,
        sha256,
      };
      writeFileSync(completion.output.path, answer);
    }
    const text = lines(row("turn_started"), ...calls, completion);
    bytes += text.length;
    pending += text;
    if (pending.length < 1e6 && bytes < megabytes * 1e6) continue;
    appendFileSync(logOf(folder), pending);
    pending = "";
  }
  return logOf(folder);
}

async function speedRow(root) {
  const folder = join(root, "speed");
  const log = writeLog(folder, 200, 25, true);
  writeFileSync(join(root, "floor.mjs"), floorScript);
  const { floor, check } = await interleaved({
    floor: () => node([join(root, "floor.mjs"), log], /\d{6,} rows/),
    check: () => node([bin, "check", log], clean),
  });
  rmSync(folder, { recursive: true });
  const detail = `${Math.round(check)} ms against ${Math.round(floor)} ms`;
  return {
    name: "check, 200 MB log: speed / split and JSON.parse",
    ratio: floor / check,
    target: 0.65,
    atLeast: true,
    detail,
  };
}

/** The worst log for memory: nothing but turns, millions of them. */
async function largeLogRows(root) {
  const folder = join(root, "large");
  const log = writeLog(folder, 1000, 0, false);
  const reporter = join(root, "peak.mjs");
  writeFileSync(reporter, 'process.on("exit", () => console.log("peak", process.resourceUsage().maxRSS));');
  const output = await node(["--import", pathToFileURL(reporter).href, bin, "check", log], clean);
  const peak = (Number(/peak (\d+)/.exec(output)[1]) * 1024) / 1e6;

  const reader = new EventReader(folder, Number.MAX_SAFE_INTEGER);
  reader.poll();
  const added = lines({ version: 2, eventId: "new", turnId: "new", ts: 1, type: "turn_started" });
  appendFileSync(log, added);
  let bytesRead = 0;
  const count = (name, args) => {
    if (name === "readSync") bytesRead += args[3];
  };
  const events = watchingFs(count, () => [...reader.events()]);
  if (events.length !== 1) throw new Error("The poll missed the new row.");
  rmSync(folder, { recursive: true });
  return [
    {
      name: `check, 1 GB log, peak memory / ${megabytesAllowed} MB`,
      ratio: peak / megabytesAllowed,
      target: 1,
      detail: `${Math.round(peak)} MB`,
    },
    {
      name: "poll of a 1 GB log, bytes read / new bytes",
      ratio: bytesRead / added.length,
      target: 1,
      detail: `${bytesRead} bytes`,
    },
  ];
}

export default () =>
  withFolder(async (root) => {
    const rows = [await speedRow(root), ...(await largeLogRows(root))];
    const { completions, lost, stateChanges } = await killStorm(root, 200);
    const detail = `${completions} completions, ${stateChanges} state changes`;
    return [...rows, { name: "200 SIGKILLs of 8 writers, lost completions", ratio: lost, target: 0, detail }];
  });
