import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readPlainYaml } from "../../src/static/roles/dialects/plain-yaml.ts";

test("wherever the shortcut answers, it answers as the YAML library does", () => {
  const piece = fc.oneof(
    fc.constantFrom(
      "a",
      "b c",
      " ",
      ":",
      "#",
      "true",
      "False",
      "null",
      "e1",
      "\t",
      "\u00a0",
      "\u0085",
      "\u3000",
      "é",
      "🙂",
    ),
    fc.string({ maxLength: 2 }),
  );
  const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
  const words = fc.array(fc.oneof(fc.constantFrom("read", "a-b", "y", "ls", "grep"), piece), {
    maxLength: 3,
  });
  const value = fc.oneof(
    text.chain((inner) => fc.constantFrom(` x${inner}`, ` ${inner}`, ` "${inner}"`, ` '${inner}'`)),
    words.chain((items) =>
      fc.constantFrom(
        ` [${items}]`,
        ` [${items.join(", ")}]`,
        items.map((item) => `\n  - ${item}`).join(""),
        ` x\n  - ${items}`,
      ),
    ),
  );
  const line = fc
    .tuple(fc.constantFrom("a", "b", "c-d", "E", "true", "toString"), value)
    .map((parts) => parts.join(":"));
  const texts = fc
    .sample(fc.array(line, { minLength: 1, maxLength: 2 }), { seed: 1, numRuns: 10_000 })
    .map((lines) => lines.join("\n"));
  const answered = texts.filter(readPlainYaml);
  expect(answered.length).toBeGreaterThan(1000);
  for (const text of answered) expect(readPlainYaml(text), text).toEqual(parse(text));
});
