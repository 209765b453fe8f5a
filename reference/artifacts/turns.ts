import type { CompletionEvent } from "../generated/completion-event.ts";
import type { ProcessExitedEvent } from "../generated/process-exited-event.ts";
import type { ArtifactEvent } from "./event.ts";

/** What a log says of its turns, in byte order. */
export class Turns {
  /** The first completion of each turn; a later one changes nothing. */
  readonly completions = new Map<string, CompletionEvent>();
  lastStarted?: string;
  lastCompleted?: string;
  /** Set while no turn has started since the process ended. */
  exit?: ProcessExitedEvent;

  /** The turn that `output.md` belongs to, while it has no completion. */
  get unfinished(): string | undefined {
    return this.lastStarted && this.completions.has(this.lastStarted) ? undefined : this.lastStarted;
  }

  observe(event: ArtifactEvent): void {
    if (event.type === "turn_started") {
      this.lastStarted = event.turnId;
      this.exit = undefined;
    } else if (event.type === "completion") {
      if (!this.completions.has(event.turnId)) this.completions.set(event.turnId, event);
      this.lastCompleted = event.turnId;
    } else if (event.type === "process_exited") {
      this.exit = event;
    }
  }
}
