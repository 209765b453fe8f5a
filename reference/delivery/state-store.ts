import { isUtf8 } from "node:buffer";
import { basename, dirname } from "node:path";
import {
  deliveryLimits,
  stateFileNames,
  type stateRefusalReasons,
} from "../../spec/profiles/delivery/protocol.ts";
import type { Validator } from "../../spec/validator.ts";
import { makeFolder, readBounded, replaceFile, TooLarge } from "../artifacts/files.ts";
import { parseObject } from "../artifacts/json.ts";
import { withLock } from "../artifacts/lock.ts";
import { Problem } from "../artifacts/problem.ts";
import { messageOf } from "../catalog/role.ts";
import type { PanelessEntry } from "../generated/paneless-entry.ts";
import { validatePanelessEntry } from "../generated/validators/paneless-entry.ts";
import { validateStateEntry } from "../generated/validators/state-entry.ts";
import { emptyState, normaliseState, type State, type StateFault } from "./state.ts";

export interface Refusal {
  reason: (typeof stateRefusalReasons)[number];
  why: string;
  /** Only for `unsupported`. */
  faults?: StateFault[];
}

/** `text` is there wherever the file could be decoded. */
export type StateReading = { text?: string } & ({ state: State; refusal?: undefined } | { refusal: Refusal });

/** A state file that fails closed: one that is not understood is never used, rewritten or removed. */
export class StateStore {
  readonly path: string;
  private readonly validateEntry: Validator<PanelessEntry>;

  constructor(path: string) {
    this.path = path;
    this.validateEntry =
      basename(path) === stateFileNames.paneless ? validatePanelessEntry : validateStateEntry;
  }

  inspect(): StateReading {
    let bytes: Buffer | undefined;
    try {
      bytes = readBounded(this.path, deliveryLimits.stateBytes);
    } catch (error) {
      return {
        refusal: { reason: error instanceof TooLarge ? "oversized" : "unreadable", why: messageOf(error) },
      };
    }
    if (!bytes) return { state: emptyState() };
    if (!isUtf8(bytes)) return { refusal: { reason: "unreadable", why: "it is not valid UTF-8" } };
    return this.parse(bytes.toString());
  }

  /** Throws what a change would throw. */
  load(): State {
    return this.accepted(this.inspect());
  }

  /** Applies `change` to the latest state under the lock. If anything fails, the file keeps every byte. */
  mutate<T>(change: (state: State) => T, lockTimeoutMs?: number): T {
    makeFolder(dirname(this.path));
    const update = (): T => {
      const state = this.load();
      const result = change(state);
      const text = `${JSON.stringify(state)}\n`;
      if (
        Object.keys(state.states).length > deliveryLimits.stateEntries ||
        Buffer.byteLength(text) > deliveryLimits.stateBytes
      )
        throw this.problem(
          "state-full",
          `it holds at most ${deliveryLimits.stateEntries} subagents and ${deliveryLimits.stateBytes} bytes`,
        );
      // Saving what could not be read back would lock every child out.
      this.accepted(this.parse(text));
      replaceFile(this.path, text);
      return result;
    };
    return withLock(this.path.replace(/(\.json)?$/, ".lock"), update, lockTimeoutMs);
  }

  private parse(text: string): StateReading {
    const file = parseObject(text);
    if (!file) return { text, refusal: { reason: "malformed", why: "it is not a JSON object" } };
    const { state, faults } = normaliseState(file, this.validateEntry);
    const [fault] = faults;
    const reason = fault?.kind === "size" ? "oversized" : "unsupported";
    return fault ? { text, refusal: { reason, why: fault.why, faults } } : { text, state };
  }

  private accepted(reading: StateReading): State {
    if (!reading.refusal) return reading.state;
    const { reason, why, faults } = reading.refusal;
    throw this.problem(reason, why, faults?.[0]?.path);
  }

  private problem(code: Problem["code"], why: string, at?: StateFault["path"]): Problem {
    const place = at ? ` at ${at.join(".")}` : "";
    return new Problem(
      code,
      `cannot mutate interactive state file ${this.path}: ${code} (${why})${place}. It was left as it is.`,
    );
  }
}
