import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { folderWith, repository } from "../support/cli.ts";

function standIn() {
  const folder = folderWith();
  const unsimulated = join(folder, "unsimulated");
  const env = {
    ...process.env,
    TMPDIR: folder,
    ROLECALL_UNSIMULATED: unsimulated,
    HERDR_PANE_ID: "parent",
    HERDR_TAB_ID: "tab",
    HERDR_WORKSPACE_ID: "workspace",
  };
  const program = join(repository, "dist/in-pi/herdr-stand-in.js");
  const run = (...args) => spawnSync(process.execPath, [program, ...args], { env, encoding: "utf8" });
  return { folder, unsimulated, run, ask: (...args) => JSON.parse(run(...args).stdout).result };
}

test("a pane is listed in its tab until it is closed, and is then not found", () => {
  const { folder, run, ask } = standIn();
  const caller = { pane_id: "parent", tab_id: "tab", workspace_id: "workspace" };
  expect(ask("pane", "current", "--current")).toMatchObject({ type: "pane_current", pane: caller });
  expect(ask("workspace", "list")).toMatchObject({ workspaces: [{ workspace_id: "workspace" }] });
  const { tab, root_pane: first } = ask("tab", "create", "--cwd", folder, "--no-focus");
  const { pane: second } = ask("pane", "split", first.pane_id, "--direction", "right", "--cwd", folder);
  expect(second).toMatchObject({ tab_id: tab.tab_id, workspace_id: "workspace", cwd: folder });
  expect(ask("pane", "close", first.pane_id)).toEqual({ type: "ok" });
  expect(ask("pane", "list")).toMatchObject({ type: "pane_list", panes: [caller, second] });
  expect(JSON.parse(run("pane", "get", first.pane_id).stderr).error.code).toBe("pane_not_found");
});

test("a command runs in its pane's folder and environment", async () => {
  const { folder, run, ask } = standIn();
  const id = ask("tab", "create", "--cwd", folder, "--env", "TIDE=high=noon").root_pane.pane_id;
  ask("pane", "run", id, 'echo "$PWD $TIDE $HERDR_PANE_ID"');
  await vi.waitFor(() => expect(run("pane", "read", id).stdout).toBe(`${folder} high=noon ${id}\n`), 20_000);
});

test("what is not simulated fails and is noted, and what is cosmetic is neither", () => {
  const { unsimulated, run, ask } = standIn();
  const id = ask("tab", "create").root_pane.pane_id;
  expect(run("pane", "report-metadata", id, "--token", "task=x").status).toBe(0);
  expect(run("worktree", "create", "--branch", "b").status).toBe(2);
  expect(run("pane", "send-keys", id, "Escape").status).toBe(2);
  expect(readFileSync(unsimulated, "utf8")).toBe("herdr worktree create\nherdr pane send-keys Escape\n");
});
