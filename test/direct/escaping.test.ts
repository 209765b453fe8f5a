import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeFraming } from "../../reference/direct-tasks/escape.ts";
import { resultMessage } from "../../reference/direct-tasks/report.ts";

const pieces = [
  ...["<", "<", "</", ">", "/", " ", "\t", "\n", "\r", "\u2028", "\u2029", "\\", ":", "-", "_", "x", "🔎"],
  ...["user", "USER", "system", "reminder", "human", "assistant", "function_calls", "function_results"],
  ...["Human:", "Assistant:", "System:", "User:", "human:", "<system-reminder>"],
];
const anyText = fc
  .array(fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: "binary" })), {
    size: "+1",
  })
  .map((parts) => parts.join(""));
const options = { seed: 27, numRuns: 1500 };

/** Where framing starts, found by a scan that shares nothing with the escaper. */
function framingIn(text) {
  const places = [];
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "<") {
      const [, name, next] = text.slice(at).match(/^<\/?([A-Za-z0-9_-]*)([\s/>]?)/);
      const word = name.toLowerCase();
      const isFraming =
        ["user", "assistant", "human", "function_calls", "function_results"].includes(word) ||
        word.startsWith("system") ||
        word.endsWith("reminder");
      if (isFraming && next) places.push(at);
    }
    if (["Human:", "Assistant:", "System:", "User:"].some((speaker) => text.startsWith(speaker, at))) {
      const before = text
        .slice(0, at)
        .split(/[\n\r\u2028\u2029]/)
        .at(-1);
      if ([...before].every((character) => " \t".includes(character))) places.push(at);
    }
  }
  return places;
}

const bareFraming = (text) => framingIn(text).filter((at) => text[at - 1] !== "\\");

test("only backslashes are added, one before each piece of framing", () => {
  let withFraming = 0;
  const property = fc.property(anyText, (text) => {
    const places = framingIn(text);
    if (places.length > 0) withFraming++;
    const expected = text.split("").map((unit, at) => (places.includes(at) ? `\\${unit}` : unit));
    expect(escapeFraming(text)).toBe(expected.join(""));
  });
  fc.assert(property, options);
  expect(withFraming).toBeGreaterThan(options.numRuns / 4);
});

test("no framing is left in a whole message, whatever its names, answers and cut", () => {
  const entry = fc.record({ name: anyText, role: anyText, text: anyText });
  const padding = fc.oneof(
    { weight: 9, arbitrary: fc.constant(0) },
    fc.integer({ min: 50_900, max: 51_200 }),
  );
  const property = fc.property(fc.array(entry, { maxLength: 3 }), padding, (entries, length) => {
    const message = resultMessage({
      workflow: "D1",
      shape: "tasks",
      outcome: "completed",
      entries: entries.map((each) => ({
        ...each,
        reference: "D1.1",
        status: "succeeded",
        text: ".".repeat(length) + each.text,
      })),
    });
    expect(bareFraming(message)).toEqual([]);
  });
  fc.assert(property, { ...options, numRuns: 300 });
});

test("a tag that the text ends in is no tag, and a second pass escapes tags again but not lines", () => {
  expect(escapeFraming("a <system")).toBe("a <system");
  expect(escapeFraming(escapeFraming("<user>\nHuman: a"))).toBe("\\\\<user>\n\\Human: a");
});
