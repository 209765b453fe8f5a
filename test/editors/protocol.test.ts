import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../support/cli.ts";
import { startEditor } from "./client.ts";

const role = "---\nname: a\ndescription: Reads\ntools: [read]\n---\nGo.\n";
const settings = { packages: ["npm:pi-subagents"] };

test("a plain client gets plain text and no action literals, and an error after shutdown", async () => {
  const editor = await startEditor(folderWith({ ".pi/settings.json": settings }), undefined, {});
  onTestFinished(editor.stop);
  const file = editor.open(".pi/agents/a.md", role);
  const [{ range }] = await file.diagnostics();
  expect(await file.hoverAfter("desc")).toEqual({
    kind: "plaintext",
    value: "pi-subagents@0.88.1: When to use the role. Required.",
  });
  expect(await file.actions(range)).toEqual([]);
  await editor.connection.sendRequest("shutdown");
  await expect(file.hoverAfter("desc")).rejects.toMatchObject({ code: -32600 });
});

test("a workspace folder that is added later, inside the first, is the root of its files", async () => {
  const project = folderWith({ "inner/.pi/settings.json": settings, "inner/.pi/agents/b.md": role });
  const editor = await startEditor(project);
  onTestFinished(editor.stop);
  const file = editor.open("inner/.pi/agents/a.md", role);
  const clash = () => file.published()?.diagnostics.find(({ code }) => code === "duplicate-name")?.message;
  await expect.poll(clash, { timeout: 20_000 }).toContain("Both inner/.pi/agents/a.md");
  const added = [{ uri: pathToFileURL(join(project, "inner")).href, name: "inner" }];
  editor.connection.sendNotification("workspace/didChangeWorkspaceFolders", {
    event: { added, removed: [] },
  });
  await expect.poll(clash, { timeout: 20_000 }).toContain("Both .pi/agents/a.md");
});

test("models, skills and roles are completed, and the host's section of Pi's settings is checked", async () => {
  const editor = await startEditor(
    folderWith({
      ".pi/settings.json": settings,
      ".pi/agents/owl.md": role.replace("name: a", "name: owl"),
      ".pi/skills/knots/SKILL.md": "",
      "no-home/.pi/agent/models.json": { providers: { own: { models: [{ id: "tiny" }] } } },
    }),
  );
  onTestFinished(editor.stop);
  const labels = async (file, marker) => (await file.completeAfter(marker)).map(({ label }) => label);
  const file = editor.open(".pi/agents/a.md", "---\nskills: \nmodel: own/\n---\n");
  expect(await labels(file, "skills: ")).toEqual(["knots"]);
  const model = (await file.completeAfter("own/")).find(({ label }) => label === "own/tiny");
  expect(file.apply(model.textEdit)).toContain("model: own/tiny\n");

  const json = editor.open(
    ".pi/settings.json",
    '{ "subagents": { "agentOverrides": { "reveiwer": { "fast": true } } } }',
  );
  expect(await json.diagnostics()).toMatchObject([{ code: "unknown-role" }]);
  expect(await labels(json, '"agentOverrides": { "')).toEqual(expect.arrayContaining(["owl", "reviewer"]));
});
