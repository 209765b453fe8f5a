import fs from "node:fs";
import { join } from "node:path";
import { SimulatedSession } from "../../reference/adapter/artifacts/simulated-session.ts";
import { EventReader } from "../../reference/artifacts/event-reader.ts";
import { customTypes } from "../../spec/profiles/delivery/protocol.ts";

export const done = { outcome: "done", source: "explicit" } as const;
export const pane = { paneId: "%1", mux: "tmux" };

/** A new process's view of the one session that is saved in `root`. */
export const openSession = (root) =>
  new SimulatedSession("parent", { home: root, agentDir: root, cwd: root });

export const completionsIn = (folder) =>
  [...new EventReader(folder).events()].filter(({ type }) => type === "completion");

export const entriesIn = (session) =>
  session.saved.filter(({ customType }) => customType === customTypes.entry).map(({ data }) => data);

export const logOf = (folder) => join(folder, "events.ndjson");

export const row = (type, eventId, turnId, keys = {}) => ({
  version: 2,
  eventId,
  turnId,
  ts: 1000,
  type,
  ...keys,
});

export const lines = (...rows) =>
  rows.map((each) => `${typeof each === "string" ? each : JSON.stringify(each)}\n`).join("");

/** Calls `before(name, args, real)` ahead of each outermost file-system call that `work` makes. */
export function watchingFs(before, work) {
  const real = Object.fromEntries(Object.entries(fs).filter(([name]) => name.endsWith("Sync")));
  let depth = 0;
  for (const [name, call] of Object.entries(real)) {
    fs[name] = (...args) => {
      depth++;
      try {
        if (depth === 1) before(name, args, call);
        return call(...args);
      } finally {
        depth--;
      }
    };
  }
  try {
    return work();
  } finally {
    Object.assign(fs, real);
  }
}

/** Runs `strike` at the step with this number, after half of it if that is a write. Tells whether it got that far. */
export function strikingAt(step, strike, work, isStep = (_name, _second) => true) {
  let count = 0;
  const before = (name, [target, content], call) => {
    if (!isStep(name, content) || ++count !== step) return;
    if (name === "writeFileSync") call(target, content.slice(0, content.length >> 1));
    strike();
  };
  try {
    watchingFs(before, work);
  } catch (error) {
    if (count < step) throw error;
  }
  return count >= step;
}
