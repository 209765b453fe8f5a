import { join } from "node:path";
import type { ArtifactPlaces, DeliveryProblem } from "../../../../spec/generated/operations.ts";
import { artifactFiles } from "../../../../spec/profiles/artifacts/protocol.ts";
import { type JsonObject, mapStrings } from "../../../base/json.ts";
import { TargetFailure } from "../../../rig/target.ts";
import type { CaseRun } from "../case-run.ts";
import type { Seen, SeenSubagent } from "../seen.ts";
import { contentOf, fileIn, rowsOf, sha256 } from "../seen-file.ts";
import { below } from "./places.ts";

export const otherSession = "another-session";

export interface Subagent extends SeenSubagent {
  plantedRows: JsonObject[];
  /** The start of what was planted, for the report. */
  shownLog: string;
  heldBack: Buffer;
}

export function newSubagent(name: string, id: string, folder: string): Subagent {
  return {
    name,
    id,
    folder,
    offsets: [0],
    plantedBytes: 0,
    plantedRows: [],
    shownLog: "",
    heldBack: Buffer.alloc(0),
  };
}

export const logOf = ({ folder }: SeenSubagent): string => below(folder, artifactFiles.log);

/** The subagents of one case by their names, for its steps and for its judges. */
abstract class Cast<Each extends SeenSubagent> {
  readonly subagents = new Map<string, Each | Subagent>();
  abstract readonly places: ArtifactPlaces;

  /** The lines that the target wrote, after the planted ones. */
  abstract writtenRows(subagent: SeenSubagent): (JsonObject | null)[];

  startedTurns(subagent: SeenSubagent): unknown[] {
    return this.writtenRows(subagent).flatMap((row) => (row?.type === "turn_started" ? [row.turnId] : []));
  }

  /** One that was not started gets an id of its own, and a folder that may not exist. */
  get(name = "a"): Each | Subagent {
    const known = this.subagents.get(name);
    if (known) return known;
    const id = sha256(name).slice(0, 16);
    const subagent = newSubagent(name, id, join(this.places.artifactRoot, id));
    this.subagents.set(name, subagent);
    return subagent;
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
    if (what === "turn") return String(this.startedTurns(subagent)[Number(detail) - 1]);
    if (what === "offset") return String(subagent.offsets[Number(detail) - 1]);
    return what === "id" ? subagent.id : subagent.folder;
  }
}

/** What a case remembers between its steps. */
export class Subagents extends Cast<Subagent> {
  /** Every text that a child gave as output. */
  readonly outputs = new Set<string>();
  readonly artifactFingerprints = new Map<string, string>();
  readonly stateFingerprints = new Map<string, string>();
  plantedState = "";
  problems: DeliveryProblem[] = [];
  private readonly run: CaseRun;

  constructor(run: CaseRun) {
    super();
    this.run = run;
  }

  get places(): ArtifactPlaces {
    return this.run.latest("artifactPlaces");
  }

  async open(): Promise<Subagents> {
    if (!this.run.observed.artifactPlaces) await this.run.perform("artifactPlaces", {});
    return this;
  }

  writtenRows(subagent: SeenSubagent): (JsonObject | null)[] {
    return rowsOf(contentOf(logOf(subagent))?.subarray(subagent.plantedBytes) ?? Buffer.alloc(0));
  }

  /** For a step that needs a subagent which the target should have started. */
  started(name = "a"): Subagent {
    const subagent = this.subagents.get(name);
    if (subagent) return subagent;
    const said = this.problems.map(({ message }) => message).join(" ");
    throw new TargetFailure("reported-error", `The subagent "${name}" was not started. ${said}`);
  }

  /** Once a check has taken the problems, the next one sees only those that came after. */
  record(asked: JsonObject): void {
    const subagents = [...this.subagents.values()].map(
      ({ plantedRows: _rows, shownLog: _log, heldBack: _held, ...rest }) => rest,
    );
    // Outputs are only looked for in manifests, which cannot hold a longer one.
    const sizes = this.run.observed.deliver?.manifests.map(({ content }) => String(content).length) ?? [];
    const outputs = [...this.outputs].filter(({ length }) => sizes.some((size) => length <= size));
    this.run.record("subagents", asked, { subagents, outputs, problems: this.problems });
    if (asked.takesProblems) this.problems = [];
  }
}

/** The subagents as the trace has them at a check. */
export class SeenCast extends Cast<SeenSubagent> {
  readonly places: ArtifactPlaces;
  private readonly seen: Seen;

  constructor(seen: Seen) {
    super();
    this.seen = seen;
    this.places = seen.latest("artifactPlaces");
    for (const each of seen.since().need("subagents", {}).subagents) this.subagents.set(each.name, each);
  }

  writtenRows(subagent: SeenSubagent): (JsonObject | null)[] {
    return fileIn(this.seen, logOf(subagent), "rows", subagent.plantedBytes).part ?? [];
  }
}
