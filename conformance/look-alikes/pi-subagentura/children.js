// The children of one session. They are kept in memory, and the state file is read only when a session is resumed.
import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { completeTurn, readLines, sha256, statsOf } from "./artifact.js";
import { Coordinator } from "./coordinator.js";
import { isPaneDead, killPane, openPane, startChild } from "./pane.js";
import { changeState, loadEntries } from "./state.js";

const root = () => join(getAgentDir(), "sessions", "subagentura");
const ownerFile = (folder) => join(folder, ".parent-session-id");
const ownerOf = (folder) => statsOf(ownerFile(folder)) && readFileSync(ownerFile(folder), "utf8");

function follow(entry, { type, turnId, ts, status, source, exitCode }) {
  const { lifecycle } = entry;
  if (type === "turn_started")
    Object.assign(entry, {
      activeTurnId: turnId,
      lifecycle: { startedAt: lifecycle.startedAt ?? ts, currentTurnId: turnId },
    });
  if (type === "completion" && turnId === (lifecycle.currentTurnId ?? turnId))
    Object.assign(lifecycle, {
      completionTurnId: turnId,
      completionOutcome: status,
      completionSource: source,
    });
  if (type === "process_exited")
    Object.assign(lifecycle, { processStatus: status, processExitCode: exitCode });
}

export class Children {
  entries = new Map();

  constructor(pi, ctx) {
    Object.assign(this, {
      pi,
      cwd: ctx.cwd,
      sessionId: ctx.sessionManager.getSessionId(),
      coordinator: new Coordinator(pi, ctx),
    });
  }

  track(entry) {
    this.entries.set(entry.id, entry);
    if (entry.completionGroupId) this.coordinator.join(entry.completionGroupId, entry.id);
  }

  recover() {
    for (const entry of loadEntries(this.cwd))
      if (
        entry.parentSessionId === this.sessionId &&
        (ownerOf(entry.artifactDir) ?? this.sessionId) === this.sessionId
      )
        this.track(entry);
    this.coordinator.seal();
  }

  folderOf(id) {
    const folders = [
      root(),
      ...(statsOf(root()) ? readdirSync(root()).map((name) => join(root(), name)) : []),
    ];
    const found = folders
      .map((folder) => join(folder, "artifacts", id))
      .find((folder) => ownerOf(folder) === this.sessionId);
    return this.entries.get(id)?.artifactDir ?? found;
  }

  spawn({ task, mux, completionPolicy = "each", completionGroupId }) {
    const id = randomBytes(8).toString("hex");
    const home = join(root(), `${basename(this.cwd)}-${randomBytes(3).toString("hex")}`);
    const artifactDir = join(home, "artifacts", id);
    mkdirSync(artifactDir, { recursive: true });
    writeFileSync(ownerFile(artifactDir), this.sessionId);
    const entry = {
      ...{
        id,
        paneId: openPane(id, this.cwd, mux),
        mux: "tmux",
        artifactDir,
        sessionFile: join(home, `${id}.jsonl`),
      },
      ...{ parentSessionId: this.sessionId, completionPolicy, completionGroupId },
      ...{ eventByteCursor: 0, pendingDeliveries: [], deliveryReceipts: [], lifecycle: {} },
    };
    try {
      changeState(this.cwd, (states) => Object.assign(states, { [id]: entry }));
    } catch (error) {
      killPane(entry);
      throw error;
    }
    this.track(entry);
    startChild(entry, task);
    return entry;
  }

  cancel(entry, cancellationOrigin) {
    try {
      mkdirSync(entry.artifactDir, { recursive: true });
      writeFileSync(join(entry.artifactDir, ".cancelled"), "");
      completeTurn(entry.artifactDir, "cancelled", "parent", { cancellationOrigin });
    } catch {
      // The pane goes even if its row cannot be written.
    }
    killPane(entry);
  }

  /** Moves intents to the session, and their ids to the entry's receipts. */
  drain(entry) {
    for (const intent of entry.pendingDeliveries.splice(0)) {
      this.coordinator.publish(intent);
      entry.deliveryReceipts = [...entry.deliveryReceipts, intent.deliveryId].slice(-256);
    }
  }

  takeBatch(entry) {
    const { id: subagentId, artifactDir, completionPolicy, completionGroupId } = entry;
    const enqueue = ({ turnId, eventId, status, output }) => {
      const deliveryId = sha256([this.sessionId, subagentId, turnId].join("\0")).slice(0, 32);
      if (entry.deliveryReceipts.includes(deliveryId)) return;
      entry.pendingDeliveries.push({
        deliveryId,
        subagentId,
        turnId,
        eventId,
        status,
        artifactDir,
        output,
        state: "queued",
        completionPolicy,
        completionGroupId,
      });
    };
    for (const { start, end, event, isTooLarge } of readLines(artifactDir, entry.eventByteCursor)) {
      if (event) follow(entry, event);
      if (event?.type === "completion") enqueue(event);
      if (isTooLarge)
        enqueue({ turnId: `record-overflow-${start}`, eventId: `record-overflow-${start}`, status: "error" });
      entry.eventByteCursor = end;
    }
  }

  async poll() {
    const entries = [...this.entries.values()];
    const dead = await Promise.all(entries.map((entry) => isPaneDead(this.pi, entry)));
    if (entries.length === 0 || this.isClosed) return;
    for (const entry of entries) this.takeBatch(entry);
    // A state file that cannot be changed stops the poll before anything is delivered.
    changeState(this.cwd, (states) => {
      for (const [index, entry] of entries.entries()) {
        this.drain(entry);
        if (dead[index] || entry.lifecycle.processStatus) delete states[entry.id];
        else if (states[entry.id]) states[entry.id] = entry;
      }
    });
    this.coordinator.announce();
  }
}
