import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fingerprintOf, recall, remember, statePath } from "../../src/base/installed/remembered.ts";
import { folderWith } from "../support/cli.ts";

const memory = { kind: "found", owner: "/a/host", key: ["files", "1.10.0"] };

test("a value is recalled only under its own key, and only as it was written", () => {
  remember(memory, { tool: "subagent" });
  expect(recall(memory)).toEqual({ tool: "subagent" });
  expect(recall({ ...memory, key: ["files", "1.0.3"] })).toBeUndefined();
  expect(recall({ ...memory, owner: "/another/host" })).toBeUndefined();

  const file = `${statePath(memory.kind, memory.owner)}.json`;
  const text = readFileSync(file, "utf8");
  for (const damaged of [text.replace("subagent", "other"), text.slice(0, -5), "", "null", "{}"]) {
    writeFileSync(file, damaged);
    expect(recall(memory)).toBeUndefined();
  }
});

test("a folder that cannot be written is a reason, and no error", () => {
  process.env.ROLECALL_STATE_DIR = join(folderWith({ file: "" }), "file");
  expect(remember(memory, 1)).toContain("ENOTDIR");
  expect(recall(memory)).toBeUndefined();
});

test("what is remembered inside a host's folder neither changes nor hides its files", () => {
  const host = folderWith({ "agents/owl.md": "Count." });
  process.env.ROLECALL_STATE_DIR = host;
  const before = fingerprintOf(host);
  remember(memory, 1);
  expect(fingerprintOf(host)).toBe(before);
  writeFileSync(join(host, "agents/owl.md"), "Sing.");
  expect(fingerprintOf(host)).not.toBe(before);
});

test.for([
  ["host/index.ts", true],
  ["host/agents/owl.md", true],
  ["host/new.json", true],
  ["shared/launch.ts", true],
  ["node_modules/installed/package.json", true],
  ["node_modules/indirect/package.json", true],
  ["linked/index.js", true],
  ["host/.git/index", false],
  ["host/node_modules/.cache/code", false],
  ["shared/unused.ts", false],
])("writing %s changes a host's fingerprint: %s", ([file, changes]) => {
  const root = folderWith({
    "host/package.json": { dependencies: { installed: "1", linked: "1" } },
    "host/index.ts": 'import "../shared/launch.ts";',
    "host/agents/owl.md": "Count.",
    "host/.git/index": "",
    "host/node_modules/.cache/code": "",
    "shared/launch.ts": "",
    "linked/index.js": "",
    "node_modules/installed/package.json": { dependencies: { indirect: "1" } },
    "node_modules/indirect/package.json": { dependencies: { installed: "1" } },
  });
  symlinkSync(join(root, "linked"), join(root, "node_modules/linked"));
  symlinkSync(join(root, "host"), join(root, "host/agents/above"));
  const before = fingerprintOf(join(root, "host"));
  writeFileSync(join(root, file), "{}");
  expect(fingerprintOf(join(root, "host")) !== before).toBe(changes);
});
