import type { ArtifactEvent } from "../../../../reference/artifacts/index.ts";
import { processTurnId } from "../../../../spec/profiles/artifacts/protocol.ts";
import { quoted } from "../../../base/phrases.ts";
import type { Place, Tally } from "./tally.ts";

/** Between this many turns and twice as many are remembered, which bounds memory on any log. */
export const rememberedTurns = 4000;

interface Turn extends Place {
  id: string;
  isStarted: boolean;
  completedOnLine?: number;
  isReported?: boolean;
}

/** Follows each turn from its start to its one completion. */
export class TurnAudit {
  private readonly tally: Tally;
  private recent = new Map<string, Turn>();
  private older = new Map<string, Turn>();
  private running?: Turn;

  constructor(tally: Tally) {
    this.tally = tally;
  }

  observe(event: ArtifactEvent, place: Place): void {
    if (event.type === "process_exited") {
      this.exited(place);
      return;
    }
    const turn = event.turnId === this.running?.id ? this.running : this.turnOf(event, place);
    if (event.type === "turn_started") {
      if (turn.isStarted)
        this.outOfOrder(
          "restarted",
          place,
          `The turn ${quoted(turn.id)} starts again; it began on line ${turn.line}.`,
        );
      turn.isStarted = true;
      this.running = turn;
    } else if (event.type === "completion") {
      const { completedOnLine } = turn;
      turn.completedOnLine ??= place.line;
      if (completedOnLine === undefined) return;
      this.tally.add("turn-completed-twice", "", place, () => ({
        message: `The turn ${quoted(turn.id)} was completed on line ${completedOnLine}, so a host ignores this completion.`,
        hint: "Write a completion under the turn's lock, and only if the log has none.",
      }));
    }
  }

  /** The running turn of a log that is still being written is no fault. */
  finish(): void {
    this.forget(this.older);
    this.forget(this.recent);
  }

  private turnOf(event: ArtifactEvent, place: Place): Turn {
    const known = this.recent.get(event.turnId) ?? this.older.get(event.turnId);
    if (known) return known;
    if (this.recent.size === rememberedTurns) {
      this.forget(this.older);
      [this.older, this.recent] = [this.recent, new Map()];
    }
    const turn = { id: event.turnId, isStarted: false, line: place.line, offset: place.offset };
    this.recent.set(turn.id, turn);
    // A child that ends before any turn is recorded under an id that its writer makes up.
    const isMadeUp =
      event.type === "completion" &&
      (event.source === "process_exit" || event.source === "parent" || event.turnId === processTurnId);
    if (event.type !== "turn_started" && !isMadeUp) {
      const among = this.older.size > 0 ? ` among the last ${rememberedTurns} turns` : "";
      this.outOfOrder(
        "unstarted",
        place,
        `The turn ${quoted(turn.id)} has no turn_started before this row${among}.`,
      );
    }
    return turn;
  }

  private exited(place: Place): void {
    const turn = this.running;
    if (!turn || turn.completedOnLine !== undefined || turn.isReported) return;
    turn.isReported = true;
    this.tally.add("turn-never-completed", "exit", place, () => ({
      message: `The process ended, and the turn ${quoted(turn.id)} from line ${turn.line} has no completion, so its parent will never be told.`,
      hint: 'Write a completion with the source "process_exit" before process_exited.',
    }));
  }

  private forget(turns: Map<string, Turn>): void {
    for (const turn of turns.values()) {
      if (!turn.isStarted || turn.completedOnLine !== undefined || turn.isReported || turn === this.running)
        continue;
      this.tally.add("turn-never-completed", "replaced", turn, () => ({
        severity: "info",
        message: `Another turn started before ${quoted(turn.id)} had a completion, so it has no result of its own.`,
      }));
    }
  }

  private outOfOrder(sort: string, place: Place, message: string): void {
    this.tally.add("turn-out-of-order", sort, place, () => ({
      message,
      hint: "Write one turn_started before any other row of a turn.",
    }));
  }
}
