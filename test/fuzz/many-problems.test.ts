import { expect, test } from "vitest";
import { readReply } from "../../src/live/runner/adapter/read-reply.ts";
import { endsWithin } from "./run.ts";

// With time by the square of the problems, this would take many minutes.
test("a reply with half a million bad roles is refused, and does not hang", () => {
  const line = JSON.stringify({ id: 1, output: { diagnostics: [], roles: Array(500_000).fill({}) } });
  const refuse = () =>
    expect(() => readReply({ id: 1, op: "list", input: {} }, line)).toThrow('needs the key "name"');
  expect(endsWithin(60_000, refuse)).toBe(true);
});
