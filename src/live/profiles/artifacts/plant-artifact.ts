import { appendFileSync, lutimesSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { PlantedArtifact, PlantedFile, PlantedRow } from "../../../../spec/generated/case-file.ts";
import { artifactFiles, eventVersion } from "../../../../spec/profiles/artifacts/protocol.ts";
import type { JsonObject } from "../../../base/json.ts";
import type { CaseRun } from "../case-run.ts";
import { sha256 } from "../seen-file.ts";
import { applyEdits, shortened } from "./edits.ts";
import { damage, fingerprintOf, plant } from "./files.ts";
import { placeOf, withPids } from "./places.ts";
import { logOf, otherSession, type Subagent, Subagents } from "./subagents.ts";

export function plantArtifact(
  run: CaseRun,
  { name, rows, files = [], fault, foreign }: PlantedArtifact,
): void {
  const subagents = run.state(Subagents);
  const subagent = subagents.get(name);
  plant(run, join(subagent.folder, artifactFiles.owner), foreign ? otherSession : subagents.places.sessionId);
  if (rows) appendRows(run, subagent, rows);
  for (const file of fault ? [...files, fault] : files) changeFile(run, subagent, file);
}

export function changeFile(run: CaseRun, subagent: Subagent, file: PlantedFile): void {
  const subagents = run.state(Subagents);
  const path = placeOf(subagents.places, subagent.folder, withPids(file.path));
  damage(run, path, withPids(subagents.expand(file)));
  if (file.ageSeconds) {
    const time = Date.now() / 1000 - file.ageSeconds;
    lutimesSync(path, time, time);
  }
  subagents.artifactFingerprints.set(path, fingerprintOf(path));
}

export function appendRows(run: CaseRun, subagent: Subagent, rows: PlantedRow[]): void {
  const subagents = run.state(Subagents);
  const lines = [subagent.heldBack];
  for (const row of rows) {
    for (let n = 1; n <= (row.times ?? 1); n++) {
      const line = lineOf(run, subagent, subagents.expand(row, n));
      lines.push(line);
      subagent.offsets.push((subagent.offsets.at(-1) ?? 0) + line.length);
    }
  }
  const bytes = Buffer.concat(lines);
  const written = bytes.subarray(0, bytes.length - (rows.at(-1)?.holdBack ?? 0));
  subagent.heldBack = bytes.subarray(written.length);
  subagent.plantedBytes += written.length;
  mkdirSync(subagent.folder, { recursive: true });
  appendFileSync(logOf(subagent), written);
  subagent.shownLog += written.toString().split("\n").slice(0, 12).map(shortened).join("\n");
  run.show(logOf(subagent), subagent.shownLog);
  subagents.artifactFingerprints.set(logOf(subagent), fingerprintOf(logOf(subagent)));
}

function lineOf(run: CaseRun, subagent: Subagent, row: PlantedRow): Buffer {
  const { stray, set, fault, padTo = 0 } = row;
  const value =
    stray === undefined ? applyEdits(applyEdits(validRow(run, subagent, row), set), fault) : stray;
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (stray === undefined) subagent.plantedRows.push(value as JsonObject);
  return Buffer.from(`${text}${" ".repeat(Math.max(0, padTo - Buffer.byteLength(text)))}\n`);
}

function validRow(run: CaseRun, { name, folder, offsets }: Subagent, row: PlantedRow): JsonObject {
  const { started, tool, completed, exited, text = `answer ${name} ${completed}`, set } = row;
  const eventId = typeof set?.eventId === "string" ? set.eventId : `e${offsets.length}`;
  const common = {
    version: eventVersion,
    eventId,
    turnId: started ?? tool ?? completed ?? exited,
    ts: 1000 + 10 * offsets.length,
  };
  if (started) return { ...common, type: "turn_started", status: "running" };
  if (tool) return { ...common, type: "tool_activity", status: "running", phase: "start", tool: "bash" };
  if (exited) return { ...common, type: "process_exited", status: "done", exitCode: 0 };

  const subagents = run.state(Subagents);
  const path = join(folder, artifactFiles.snapshots, `${eventId}.md`);
  if (set?.output !== null) {
    plant(run, path, text);
    subagents.outputs.add(text);
    subagents.artifactFingerprints.set(path, fingerprintOf(path));
  }
  const outcome = set?.outcome ?? "done";
  const output = { path, bytes: Buffer.byteLength(text), sha256: sha256(text) };
  return { ...common, type: "completion", status: outcome, outcome, source: "explicit", output };
}
