import { expect, test } from "vitest";
import { isQuiet } from "../../src/rig/quiet.ts";

// The act began at 1000, and its last sign of life came at 2000.
const at = (now, ...processes) => ({ now, since: 1000, lastSignAt: 2000, processes });
const node = (now, timers = [], more = {}) => ({
  startedAt: 0,
  isNode: true,
  heartbeat: { at: now, workedAt: 0, timers, ...more },
});
const once = (ms, setAt = 2000) => ({ ms, setAt, repeats: false });
const every = (ms, setAt = 0) => ({ ms, setAt, repeats: true });
const shell = (startedAt) => ({ startedAt, isNode: false });

test.each([
  ["nothing is left", at(2100, node(2100)), "owed", true],
  ["the last sign has only just come", at(2010, node(2010)), "refused", false],
  ["a process is still starting", at(9000, node(9000), { startedAt: 2000, isNode: true }), "refused", false],
  ["a process has not had its turn since", at(9000, node(1990)), "refused", false],
  ["a process is at work", at(9000, node(9000, [], { workedAt: 8990 })), "refused", false],
  [
    "a command that was run before has only just ended",
    { ...at(9000, node(9000)), lastExitAt: 8990 },
    "expected",
    false,
  ],
  ["a timer of this act is set", at(2500, node(2500, [once(4000)])), "expected", false],
  ["that timer is too long to bring anything more", at(2500, node(2500, [once(4000)])), "possible", true],
  ["a timer is an earlier act's", at(2500, node(2500, [once(4000, 500)])), "expected", true],
  ["a poll may still bring a child", at(3000, node(3000, [every(200)])), "expected", false],
  ["that poll has had its time", at(3600, node(3600, [every(200)])), "expected", true],
  ["that poll may still bring an answer", at(9000, node(9000, [every(200)])), "owed", false],
  ["a slow poll has not come round", at(5000, node(5000, [every(4000)])), "expected", false],
  ["that poll may yet come upon a stopped child", at(5000, node(5000, [every(4000)])), "afterStop", false],
  ["a shell of this act runs", at(5000, node(5000), shell(2000)), "expected", false],
  [
    "that shell only holds a Pi at rest",
    at(5000, node(5000), shell(1900), { ...node(5000), startedAt: 1950 }),
    "expected",
    true,
  ],
])("%s", (_what, moment, wait, expected) => {
  expect(isQuiet(moment, wait)).toBe(expected);
});
