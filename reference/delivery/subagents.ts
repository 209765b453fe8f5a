import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { artifactFiles } from "../../spec/profiles/artifacts/protocol.ts";
import { makeFolder, readBounded, replaceFile } from "../artifacts/files.ts";
import { type Reading, readArtifact } from "../artifacts/read-artifact.ts";
import type { ArtifactQuery } from "../generated/artifact-query.ts";
import { type SpawnRequest, spawnRequestTables } from "../generated/spawn-request.ts";
import { Coordinator } from "./coordinator.ts";
import { memberOf } from "./groups.ts";
import type { ParentSession } from "./parent-session.ts";
import { entriesOf, Poller } from "./poller.ts";
import type { Entry } from "./state.ts";
import { StateStore } from "./state-store.ts";

export interface Places {
  /** Holds one artifact folder for each child. */
  artifactRoot: string;
  stateFile: string;
  receiptLedger: string;
}

const maxOwnerBytes = 1024;

/** One session's interactive children: their artifacts, their state and the delivery of their results. */
export class Subagents {
  readonly coordinator: Coordinator;
  readonly store: StateStore;
  private readonly sessionId: string;
  private readonly artifactRoot: string;
  private readonly poller: Poller;
  /** A barrier whose members are unknown could open early. */
  private knowsMembers = false;

  constructor(session: ParentSession, { artifactRoot, stateFile, receiptLedger }: Places) {
    this.sessionId = session.id;
    this.artifactRoot = artifactRoot;
    this.store = new StateStore(stateFile);
    this.coordinator = new Coordinator(session, receiptLedger);
    this.poller = new Poller(this.store, this.coordinator, session.id);
  }

  /** None where the state file is refused; a poll says why. */
  entries(): Entry[] {
    const reading = this.store.inspect();
    return reading.refusal ? [] : entriesOf(reading.state, this.sessionId);
  }

  /** Makes a child's folder and entry. Start its process only after this has returned. */
  admit(request: SpawnRequest, hostKeys: object): Entry {
    const { completionPolicy = spawnRequestTables.defaults.completionPolicy, completionGroupId } = request;
    this.poller.recover();
    if (completionGroupId) this.coordinator.groups.assertOpen(completionGroupId);
    const id = randomBytes(8).toString("hex");
    const artifactDir = join(this.artifactRoot, id);
    const entry: Entry = {
      id,
      artifactDir,
      sessionFile: join(artifactDir, "session.jsonl"),
      parentSessionId: this.sessionId,
      completionPolicy,
      completionGroupId,
      eventByteCursor: 0,
      pendingDeliveries: [],
      deliveryReceipts: [],
      ...hostKeys,
    };
    makeFolder(artifactDir);
    try {
      replaceFile(join(artifactDir, artifactFiles.owner), this.sessionId);
      this.store.mutate(({ states }) => Object.assign(states, { [id]: entry }));
    } catch (error) {
      fs.rmSync(artifactDir, { recursive: true, force: true });
      throw error;
    }
    if (completionGroupId) this.coordinator.groups.join(completionGroupId, memberOf(id));
    return entry;
  }

  /** Gives every new completion its entry, and returns what went wrong. */
  collect(): unknown[] {
    try {
      const entries = this.poller.recover();
      this.knowsMembers = true;
      return this.poller.poll(entries);
    } catch (error) {
      return [error];
    }
  }

  /** The same, and then wakes the parent if it is idle. */
  poll(): unknown[] {
    const problems = this.collect();
    if (this.knowsMembers) this.coordinator.flush();
    return problems;
  }

  /** What to give a turn that is starting anyway. */
  manifestForTurn(): ReturnType<Coordinator["takeManifest"]> {
    return this.knowsMembers ? this.coordinator.takeManifest() : undefined;
  }

  /** A snapshot is returned only once its receipt is safe on disk. */
  read(query: ArtifactQuery): Reading {
    const reading = readArtifact(query, (id) => this.folderOf(id));
    const turnId = reading.consumedTurnId;
    if (turnId !== undefined) this.coordinator.consume({ ...memberOf(query.id), turnId });
    return reading;
  }

  /** Undefined for a child of another session. */
  private folderOf(id: string): string | undefined {
    const tracked = this.entries().find((entry) => entry.id === id);
    if (tracked) return tracked.artifactDir;
    const folder = join(this.artifactRoot, id);
    const owner = readBounded(join(folder, artifactFiles.owner), maxOwnerBytes)?.toString();
    return owner === this.sessionId ? folder : undefined;
  }
}
