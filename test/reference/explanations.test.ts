import { expect, test } from "vitest";
import { judgeExplained } from "../../src/live/profiles/catalog/judge-diagnostic.ts";
import { judgeExplanation } from "../../src/live/profiles/catalog/judge-explanation.ts";

const file = "{agentDir}/tools/reader.md";

test.for([
  [`${file}: Tools must be a list.`, { names: ["reader.md", "tools", "array|list"] }, "holds"],
  [`${file}: bad YAML at line 3:\n\nmcps: [docs\n      ^\n`, { names: [] }, "holds"],
  [`${file}: it is wrong.`, { names: ["tools"] }, "does not name tools"],
  [`${file}: use fastbalanced.`, { names: ["fast"] }, "does not name fast"],
  [`${file}: see readerXmd.`, { names: ["readerXmd", "reade..md"] }, "does not name reade..md"],
  [`${file}: `, { names: [] }, "gives no reason"],
  [`Cannot read ${file}: `, { names: [] }, "breaks off"],
  [`${file}: ; delegation is blocked.`, { names: [] }, "breaks off"],
  [`${file}: timeout.undefined is wrong.`, { names: [] }, "holds a placeholder"],
  [`${file}: got [object Object].`, { names: [] }, "holds a placeholder"],
  [`${file}: idleMinutes is wrong.`, { omits: ["idleMinutes"] }, "should not name idleMinutes"],
  [`${file}: `, {}, "holds"],
])("the message %j, held to %j", ([message, explanation, outcome]) => {
  const judgement = judgeExplanation("It", message, explanation);
  expect(judgement.message?.match(/^It (.*?): "/)[1] ?? judgement.verdict).toBe(outcome);
});

test.for([
  [{ message: "reader.md has no description", pack: "alpha" }, "holds"],
  [{ message: "It has no description", file: "reader.md", pack: "alpha" }, "fails"],
  [{ message: "reader.md has no description", pack: "beta" }, "fails"],
  [{ message: "reader.md has no description" }, "unknown"],
])("the diagnostic %j", ([diagnostic, verdict]) => {
  const expected = { file: "reader.md", pack: "alpha", names: ["description"] };
  expect(judgeExplained({ roles: [], diagnostics: [diagnostic] }, expected, String).verdict).toBe(verdict);
});
