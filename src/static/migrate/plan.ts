import type { MigrationItem } from "../../../spec/generated/migrate-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { type Files, readSource, type Source, withUnsaved } from "../../base/diagnostics/source.ts";
import { shownPath } from "../../base/files/paths.ts";
import { checkIn } from "../check/check.ts";
import type { Run } from "../check/kind.ts";

export interface Rewrite {
  /** Absent for a new file. */
  before?: string;
  after: string;
  /** A new file's permissions, where it is a copy. */
  mode?: number;
  /** The host's own lock, to hold while writing. */
  lock?: string;
}

/** What the upgrades would change and what they have to say. Making one writes nothing. */
export class Plan {
  readonly run: Run;
  /** By absolute path. */
  readonly rewrites = new Map<string, Rewrite>();
  readonly items: MigrationItem[] = [];

  constructor(run: Run) {
    this.run = run;
  }

  /** The file with the changes planned so far. */
  read(path: string): Source {
    const planned = this.rewrites.get(path);
    return planned ? { text: planned.after } : readSource(path);
  }

  rewrite(path: string, rewrite: Rewrite): void {
    if (rewrite.after === rewrite.before) return;
    this.rewrites.set(path, { ...(this.rewrites.get(path) ?? rewrite), after: rewrite.after });
  }

  say(kind: MigrationItem["kind"], path: string, message: string, line?: number): void {
    this.items.push({ kind, file: this.shown(path), ...(line && { line }), message });
  }

  shown(path: string): string {
    return shownPath(path, this.run.cwd);
  }

  /** The files as they will be. */
  planned(): Files {
    return withUnsaved(new Map([...this.rewrites].map(([path, { after }]) => [path, after])));
  }

  /** Whatever `check` would still call an error is the user's to mend. */
  async decideOnErrors(paths: string[], kind: string, host: Host): Promise<void> {
    if (paths.length === 0) return;
    const { cwd, agentDir, home } = this.run;
    const { diagnostics } = await checkIn(this.planned(), {
      paths,
      kind,
      hosts: [host],
      cwd,
      agentDir,
      home,
    });
    for (const { severity, file, line, message, hint = "", fix } of diagnostics) {
      const advice = `${hint.replace(/\s*\n\s*/g, " ")}${fix ? " (rolecall check --fix)" : ""}`;
      if (severity === "error")
        this.items.push({ kind: "decision", file, line, message: `${message} ${advice}`.trim() });
    }
  }
}
