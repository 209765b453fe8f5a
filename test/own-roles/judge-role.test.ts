import { expect, test } from "vitest";
import { comparedParts, judgeRole } from "../../src/static/roles/judge-role.ts";
import { meantRole } from "../../src/static/roles/meant-role.ts";
import { outlineOf } from "../../src/static/roles/outline.ts";

function role(lines) {
  const text = `---\nname: owl\n${lines}\n---\nCount the stars.\nName {{place}}.\n`;
  return meantRole(text, outlineOf(text), "file");
}

const ofExtension = { tools: ["read", "patch_file"], extensionTools: ["patch_file"] };

test.each([
  ["allowed-tools: read", { tools: ["read", "bash"] }, "error tools-limit-ignored bash"],
  ["disallowedTools: patch_file", ofExtension, "error tools-limit-ignored patch_file"],
  ["tools: read", { tools: ["read", "rm"], builtInTools: ["read", "rm"] }, "error tools-limit-ignored rm"],
  ["tools: read", ofExtension, "warning extension-tools-unlisted patch_file"],
  ["tools: read\nextensions: false", ofExtension, "warning extension-tools-unlisted patch_file"],
  ["tools: edit\nmemory: project", { tools: ["edit", "write"] }, "info tools-implied write"],
  ["tools: read\nmemory: project", { tools: ["read", "write"] }, "error tools-limit-ignored write"],
  ["tools: edit, -write\nmemory: user", { tools: ["edit", "write"] }, "error tools-limit-ignored write"],
  ["tools: ls\nskills: tides\ndeny-tools: read", { tools: ["ls", "read"] }, "error tools-limit-ignored read"],
  ["tools: read, Grep", { tools: ["read"] }, "warning tools-missing grep"],
  ["tools: read, tide", { tools: ["read"], extensionTools: ["tide"] }, "warning tools-missing tide"],
  ["tools: read, tide", { tools: ["read"], extensionTools: [] }, "warning tools-unprovided tide"],
  ["model: yard/big", { model: "yard/small" }, "error model-differs yard/big"],
  ["model: speedy", { model: "yard/small" }, "warning model-differs speedy"],
  ["thinking: hgih", { thinking: "medium" }, "error thinking-differs hgih"],
  ["model: yard/big:high", { model: "big", thinking: "low" }, "error thinking-differs high"],
  ["thinking: high", { thinking: "off", levels: ["off"] }, "warning thinking-differs high"],
  ["skills: [read, tides]", { skills: ["tides"] }, "error skill-missing read"],
  ["", { prompt: "Count the" }, "error prompt-lost Count the stars."],
])("%j against %j is: %s", (lines, gets, expected) => {
  const found = judgeRole(role(lines), gets);
  expect(found.map(({ severity, code, names }) => `${severity} ${code} ${names}`)).toEqual([expected]);
});

test.each([
  ["tools: read, patch_file", ofExtension],
  ["tools: read, patch_*", ofExtension],
  ["tools: search", { tools: ["search"], extensionTools: ["search"] }],
  ["tools: read, ext:yard/patch_file", ofExtension],
  ["tools: read, ext:yard", ofExtension],
  ["tools: read\nextensions: yard", ofExtension],
  ["tools: read", { tools: ["read", "report_back"], extensionTools: [] }],
  ["tools: read, tide", { tools: ["read"] }],
  ["tools: read, bash\nexcludeTools: bash", { tools: ["read"] }],
  ["model: inherit\nthinking: inherit", { model: "small", thinking: "low" }],
  ["model: Haiku\nthinking: false", { model: "claude-haiku-4-5", thinking: "off" }],
  ["model: yard/big\nfallbackModels: [yard/small]", { model: "small" }],
  ["skills: false", { skills: [] }],
  ["", { prompt: "Hello. Count the stars.\nName Paris." }],
  ["tools: read\nmodel: yard/big\nthinking: low\nskills: tides", {}],
])("%j against %j shows no difference", (lines, gets) => {
  expect(judgeRole(role(lines), gets)).toEqual([]);
});

test("a part is compared only where the role states it and the child's is known", () => {
  const gets = { tools: ["read"], thinking: "low", prompt: "" };
  expect(comparedParts(role("tools: read\nmodel: yard/big"), gets)).toEqual(["tools", "prompt"]);
});
