import { utimesSync } from "node:fs";
import { join } from "node:path";
import type { Given, PlantedArtifact } from "../../../../spec/generated/case-file.ts";
import { stateVersion } from "../../../../spec/profiles/delivery/protocol.ts";
import type { JsonObject } from "../../../base/json.ts";
import type { CaseRun } from "../case-run.ts";
import { applyEdits } from "./edits.ts";
import { damage, fingerprintOf, plant } from "./files.ts";
import { deadPid } from "./places.ts";
import { otherSession, Subagents } from "./subagents.ts";

type StateFile = NonNullable<Given["stateFile"]>;

export function plantState(run: CaseRun, artifacts: PlantedArtifact[], file: StateFile | undefined): void {
  const tracked = artifacts.filter(({ entry, group, queued }) => entry || group || queued);
  if (tracked.length === 0 && !file) return;
  const subagents = run.state(Subagents);
  const { set, fault, padTo = 0, fillTo = 0, lock, damage: harm } = file ?? {};
  const fillers = Array.from(
    { length: Math.max(0, fillTo - tracked.length) },
    (_, n): PlantedArtifact => ({ name: `filler${n}`, foreign: true }),
  );
  const entries = [...tracked, ...fillers].map((artifact) => entryOf(subagents, artifact));
  const state = {
    schemaVersion: stateVersion,
    parent: subagents.places.sessionId,
    states: Object.fromEntries(entries.map((entry) => [entry.id, entry])),
  };
  subagents.plantedState = edited(subagents, state, { ...set, ...fault }).padEnd(padTo);

  const { stateFile } = subagents.places;
  if (lock) plantLock(run, stateFile.replace(/\.json$/, ".lock"), lock);
  if (harm) damage(run, stateFile, { text: subagents.plantedState, ...subagents.expand(harm) });
  else plant(run, stateFile, subagents.plantedState);
  subagents.stateFingerprints.set(stateFile, fingerprintOf(stateFile));
}

/** Puts the planted state file back, with these changes. */
export function replantState(run: CaseRun, edits: JsonObject): void {
  const subagents = run.state(Subagents);
  const { stateFile } = subagents.places;
  plant(run, stateFile, edited(subagents, JSON.parse(subagents.plantedState), edits));
  subagents.stateFingerprints.set(stateFile, fingerprintOf(stateFile));
}

function edited(subagents: Subagents, state: { states: JsonObject }, edits: JsonObject): string {
  const [firstId] = Object.keys(state.states);
  const inFull = (path: string): string =>
    path.replace(/^intent\b/, "entry.pendingDeliveries.0").replace(/^entry\b/, `states.${firstId}`);
  const changes = Object.entries(subagents.expand(edits)).map(([path, value]) => [inFull(path), value]);
  return JSON.stringify(applyEdits(state, Object.fromEntries(changes)));
}

function entryOf(
  subagents: Subagents,
  { name, foreign, entry, group, queued = [] }: PlantedArtifact,
): JsonObject {
  const subagent = subagents.get(name);
  const { id, folder: artifactDir } = subagent;
  const policy = group
    ? { completionPolicy: "group", completionGroupId: group }
    : { completionPolicy: "each" };
  const intents = queued.map((turnId) => {
    const row = subagent.plantedRows.find((each) => each.type === "completion" && each.turnId === turnId);
    const deliveryId = subagents.deliveryId(subagent.name, turnId);
    return {
      deliveryId,
      subagentId: id,
      turnId,
      eventId: row?.eventId,
      status: row?.status,
      artifactDir,
      state: "queued",
      ...policy,
    };
  });
  const valid = {
    id,
    ...subagents.places.entryKeys,
    artifactDir,
    sessionFile: join(artifactDir, "session.jsonl"),
    parentSessionId: foreign ? otherSession : subagents.places.sessionId,
    ...policy,
    eventByteCursor: queued.length > 0 ? subagent.offsets.at(-1) : 0,
    pendingDeliveries: intents,
    deliveryReceipts: [],
  };
  return applyEdits(valid, subagents.expand(entry ?? {}));
}

function plantLock(run: CaseRun, path: string, kind: NonNullable<StateFile["lock"]>): void {
  const pid = kind === "live-owner" ? process.pid : deadPid;
  for (const file of kind === "dead-recovery" ? [`${path}.recovery`, path] : [path]) {
    plant(run, file, kind.startsWith("garbled") ? '{"pid":' : JSON.stringify({ pid, token: "planted" }));
    // The new one is dated ahead, so that a slow run cannot make it stale.
    const time = Date.now() / 1000 + (kind === "garbled-new" ? 3600 : -3600);
    utimesSync(file, time, time);
    run.state(Subagents).stateFingerprints.set(file, fingerprintOf(file));
  }
}
