import { join } from "node:path";
import type { ArtifactPlaces, DeliveryProblem } from "../../../../spec/generated/operations.ts";
import { artifactFiles } from "../../../../spec/profiles/artifacts/protocol.ts";
import { type JsonObject, mapStrings, parseObject } from "../../../base/json.ts";
import { TargetFailure } from "../../../rig/target.ts";
import type { CaseRun } from "../case-run.ts";
import { contentOf, sha256 } from "./files.ts";

export const otherSession = "another-session";

/** A subagent of a case, planted or really started. */
export class Subagent {
  readonly name: string;
  readonly id: string;
  readonly folder: string;
  /** Where each planted line starts, and then where the last one ends. */
  readonly offsets = [0];
  readonly plantedRows: JsonObject[] = [];
  /** The start of what was planted, for the report. */
  shownLog = "";
  heldBack: Buffer = Buffer.alloc(0);

  constructor(name: string, id: string, folder: string) {
    this.name = name;
    this.id = id;
    this.folder = folder;
  }

  get log(): string {
    return join(this.folder, artifactFiles.log);
  }

  /** The lines that the target wrote, after the planted ones. Undefined stands for one that is not JSON. */
  writtenRows(): (JsonObject | undefined)[] {
    const planted = (this.offsets.at(-1) ?? 0) - this.heldBack.length;
    const text = contentOf(this.log)?.subarray(planted).toString() ?? "";
    return text.split("\n").filter(Boolean).map(parseObject);
  }

  startedTurns(): unknown[] {
    return this.writtenRows().flatMap((row) => (row?.type === "turn_started" ? [row.turnId] : []));
  }
}

/** The subagents of one case, and what the case remembers between its steps. */
export class Subagents {
  readonly subagents = new Map<string, Subagent>();
  /** Every text that a child gave as output. */
  readonly outputs = new Set<string>();
  readonly artifactFingerprints = new Map<string, string>();
  readonly stateFingerprints = new Map<string, string>();
  plantedState = "";
  problems: DeliveryProblem[] = [];
  private readonly run: CaseRun;

  constructor(run: CaseRun) {
    this.run = run;
  }

  get places(): ArtifactPlaces {
    return this.run.latest("artifactPlaces");
  }

  async open(): Promise<Subagents> {
    if (!this.run.observed.artifactPlaces) await this.run.perform("artifactPlaces", {});
    return this;
  }

  /** One that was not started gets an id of its own, and a folder that may not exist. */
  get(name = "a"): Subagent {
    const id = sha256(name).slice(0, 16);
    const subagent = this.subagents.get(name) ?? new Subagent(name, id, join(this.places.artifactRoot, id));
    this.subagents.set(name, subagent);
    return subagent;
  }

  /** For a step that needs a subagent which the target should have started. */
  started(name = "a"): Subagent {
    const subagent = this.subagents.get(name);
    if (subagent) return subagent;
    const said = this.problems.map(({ message }) => message).join(" ");
    throw new TargetFailure("reported-error", `The subagent "${name}" was not started. ${said}`);
  }

  deliveryId(name: string, turnId: string): string {
    return sha256([this.places.sessionId, this.get(name).id, turnId].join("\0")).slice(0, 32);
  }

  /** Spells out the placeholders in every text. `n` counts repeats. */
  expand<T>(value: T, n = 1): T {
    return mapStrings(value, (text) =>
      text
        .replaceAll("{n}", String(n))
        .replaceAll("{session}", this.places.sessionId)
        .replace(/\{(\d+)\*([^{}]+)\}/g, (_, times, part) => part.repeat(Number(times)))
        .replace(/\{(id|folder|delivery|turn|offset) (\w+)(?: (\S+?))?\}/g, (_, what, name, detail) =>
          this.lookUp(what, name, detail),
        ),
    );
  }

  private lookUp(what: string, name: string, detail: string): string {
    const subagent = this.get(name);
    if (what === "delivery") return this.deliveryId(name, detail);
    if (what === "turn") return String(subagent.startedTurns()[Number(detail) - 1]);
    if (what === "offset") return String(subagent.offsets[Number(detail) - 1]);
    return what === "id" ? subagent.id : subagent.folder;
  }
}
