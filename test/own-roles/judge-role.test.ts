import { expect, test } from "vitest";
import { comparedParts, judgeRole, partlyDenied } from "../../src/static/roles/judge-role.ts";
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
  ["model: yard/sonnet-5-5", { model: "yard/sonnet-4-5" }, "error model-differs yard/sonnet-5-5"],
  ["model: yard/opus-5-4", { model: "yard/opus-4-5" }, "error model-differs yard/opus-5-4"],
  ["model: openai/gpt-5", { model: "openai/gpt-5-mini" }, "warning model-differs openai/gpt-5"],
  ["model: yard/big", { model: "dock/big" }, "warning model-differs yard/big"],
  ["model: yard/big\nfallbackModels: [yard/small]", { model: "small" }, "warning model-differs yard/big"],
  ["model: yard/big\nfallbackModels: inherit", { model: "small" }, "warning model-differs yard/big"],
  ["thinking: high\neffort: low", { thinking: "low" }, "error thinking-differs high"],
  ["disallowedTools: wri*", { tools: ["read", "write"] }, "error tools-limit-ignored write"],
  ["permission:\n  Write: deny", { tools: ["read", "write"] }, "error tools-limit-ignored write"],
  ['permission:\n  "*": deny\n  edit: allow', { tools: ["edit", "bash"] }, "error tools-limit-ignored bash"],
  ["tools: read", { tools: ["read", "subagent"], hostTools: [] }, "info tools-implied subagent"],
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
  ["model: yard/big\nfallbackModels: [yard/small]", { model: "big" }],
  ["model: yard/big, yard/small", { model: "small" }],
  ["model: anthropic/sonnet", { model: "anthropic/claude-sonnet-4-6" }],
  ["model: anthropic/claude-haiku-4.5", { model: "anthropic/claude-haiku-4-5-20251001" }],
  ["model: google/gemini-3.1-pro", { model: "google/gemini-3.1-pro-preview" }],
  ["model: claude-sonnet-4-5", { model: "bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0" }],
  ["model: ollama/qwen3-coder", { model: "ollama/qwen3-coder:30b" }],
  ["model: ollama/llama-70b", { model: "ollama/llama3.3:70b" }],
  ["model: gemini-3.7-fla", { model: "google/gemini-3.7-flash" }],
  ["model: opus-4-5", { model: "anthropic/claude-opus-4-5" }],
  ["model: together/meta/llama-3", { model: "meta/llama-3" }],
  ["skills: false", { skills: [] }],
  ["", { prompt: "Hello. Count the stars.\nName Paris." }],
  ["tools: read\nmodel: yard/big\nthinking: low\nskills: tides", {}],
])("%j against %j shows no difference", (lines, gets) => {
  expect(judgeRole(role(lines), gets)).toEqual([]);
});

test("a denial of some uses of a tool is told from one of all", () => {
  const denying = role("disallowedTools: Bash(rm:*), Write(*), Edit");
  expect(partlyDenied(denying, ["read", "bash", "edit", "write"])).toEqual(["bash"]);
});

test("the text around a placeholder is compared, and a condition is not", () => {
  const text =
    "Cite each fault as <file>:<line>, for $USER to mend it soon.\n{{#if far}}Take the long way round.{{/if}}";
  expect(meantRole(text, undefined, "owl").lines).toEqual(["Cite each fault as", "to mend it soon."]);
});

test("a part is compared only where the role states it and the child's is known", () => {
  const gets = { tools: ["read"], thinking: "low", prompt: "" };
  expect(comparedParts(role("tools: read\nmodel: yard/big"), gets)).toEqual(["tools", "prompt"]);
});
