import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../support/cli.ts";
import { startEditor } from "./client.ts";

async function editorIn(files) {
  const editor = await startEditor(folderWith(files));
  onTestFinished(editor.stop);
  return editor;
}

const shown = async (file) =>
  (await file.diagnostics()).map(({ code, range }) => [code, file.document.getText(range)]);
const labels = (items) => items.map(({ label }) => label);

test("a config is checked as it is typed, and completed from the schema of the chosen release", async () => {
  const { open } = await editorIn({ "old/rolecall.config.json": { hosts: ["@henryqw/pi-subagent@26"] } });
  const file = open("config/pi-subagent/config.json", '{\r\n  "maxTurns": 0,\r\n  ""\r\n}');
  expect((await shown(file))[0][0]).toBe("config-invalid");
  const keys = await file.completeAfter(',\r\n  "');
  expect(labels(keys)).toContain("roleDefaults");
  expect(labels(keys).filter((key) => ["maxTurns", "$schema"].includes(key))).toEqual([]);
  file.apply(keys.find(({ label }) => label === "maxSubagents").textEdit);
  expect(file.document.getText()).toContain('"maxSubagents": 5\r\n');
  expect(await shown(file)).toEqual([["config-invalid", "0"]]);

  const old = open("old/config/pi-subagent/config.json", '{ "" }');
  expect(labels(await old.completeAfter('{ "'))).toContain("maxTurns");
  expect(labels(await old.completeAfter('{ "'))).not.toContain("roleDefaults");
  const herdr = open(
    "herdr-agents/config.json",
    '{ "status": { "enabled": true }, "roles": { "bundled": false } }',
  );
  expect(await shown(herdr)).toEqual([["config-key-ignored", '"bundled"']]);
});

test("a request gets diagnostics after emoji, values and hover text", async () => {
  const { open } = await editorIn({});
  const file = open(
    "a.json",
    '{ "mode": "direct", "role": "scout", "name": "🧭", "task": "Look", "access": "" }',
  );
  expect(await shown(file)).toEqual([["request-access", '""']]);
  expect(JSON.stringify(await file.hoverAfter('"acc'))).toContain("sandbox");
  const values = await file.completeAfter('"access": "');
  expect(labels(values)).toEqual(['"read"', '"write"']);
  file.apply(values[0].textEdit);
  expect(await shown(file)).toEqual([]);
  expect(labels(await open("rolecall.config.json", "{ }").completeAfter("{ "))).toContain("hosts");
});

test("other programs' JSON gets nothing", async () => {
  const { open } = await editorIn({});
  for (const [path, text] of Object.entries({
    "config.json": '{ "timeout": 5 }',
    ".vscode/tasks.json": '{ "tasks": [{}] }',
    "proxy.json": '{ "mode": "direct" }',
    "pull-request.json": "{ }",
    "deep.json": `{ "mode": "direct", "a": ${"[".repeat(50_000)}`,
  })) {
    const file = open(path, text);
    expect([await file.completeAfter("{ "), file.published()], path).toEqual([null, undefined]);
  }
});

test("a byte order mark or an encoding that the editor hides is shown, where the host minds it", async () => {
  const role = "---\nname: scout\ndescription: Looks\ntools: read\n---\nGo.\n";
  const saved = [
    ["herdr-agents/config.json", '{ "status": { "enabled": true } }', "utf8", ["byte-order-mark"]],
    ["config/pi-subagent/config.json", "{}", "utf8", []],
    ["a #1 [50%]/.pi/agents/scout.md", role, "utf8", ["byte-order-mark"]],
    ["b/.pi/agents/scout.md", role, "utf16le", ["file-encoding"]],
  ];
  const onHost = { hosts: ["pi-herdr-agents"] };
  const { open } = await editorIn({
    ...Object.fromEntries(
      saved.map(([name, text, encoding]) => [name, Buffer.from(`\ufeff${text}`, encoding)]),
    ),
    "a #1 [50%]/rolecall.config.json": onHost,
    "b/rolecall.config.json": onHost,
  });
  for (const [name, text, , codes] of saved)
    expect((await open(name, text).diagnostics()).map(({ code }) => code)).toEqual(codes);
});

test.for([
  ["@tintinweb/pi-subagents", ".pi/subagents.json", "maxConcurrent"],
  ["pi-subagents", "no-home/.pi/agent/extensions/subagent/config.json", "globalConcurrencyLimit"],
])("the config of %s is checked and completed, but not its namesake's", async ([host, path, key]) => {
  const text = `{ "${key}": 0, "${key}s": 1 }`;
  const beside = (name) =>
    editorIn({ "no-home/.pi/agent/settings.json": { packages: [`npm:${name}`] }, [path]: "{}" });
  const file = (await beside(host)).open(path, text);
  expect(await shown(file)).toEqual([
    ["config-invalid", "0"],
    ["config-key-ignored", `"${key}s"`],
  ]);
  file.change({ text: '{ "" }' });
  expect(labels(await file.completeAfter('{ "'))).toContain(key);
  expect(await (await beside("my-subagents")).open(path, '{ "" }').completeAfter('{ "')).toBeNull();
});
