import { execFile } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { bin, folderWith, repository } from "../support/cli.ts";
import { fromConda } from "../support/programs.ts";

test("Neovim, set up as the manual says, shows a diagnostic, applies its fix and completes a key", async (context) => {
  const nvim = fromConda(context, "nvim", ">=0.11");
  const manual = readFileSync(join(repository, "docs/editors.md"), "utf8");
  const role = (...lines) =>
    ["---", "name: scout", "description: Looks", ...lines, "---", "Go.", ""].join("\r\n");
  const home = folderWith({
    "init.lua": /```lua\n([^`]*)```/.exec(manual)[1],
    "bin/rolecall": '#!/bin/sh\nexec "$NODE" "$ROLECALL" "$@"\n',
    "project/rolecall.config.json": { hosts: ["pi-subagents"], severity: { "unknown-tool": "off" } },
    "project/.pi/agents/scout.md": role("tools: 🔭, Read"),
  });
  chmodSync(join(home, "bin/rolecall"), 0o755);
  const file = join(home, "project/.pi/agents/scout.md");
  const steps = "lua vim.schedule(function() dofile(vim.env.STEPS) end)";
  const running = promisify(execFile)(
    nvim,
    ["--headless", "-n", "-u", join(home, "init.lua"), file, "-c", steps],
    {
      env: {
        HOME: home,
        PATH: join(home, "bin") + delimiter + process.env.PATH,
        NODE: process.execPath,
        ROLECALL: bin,
        STEPS: join(repository, "test/editors/neovim.lua"),
      },
      timeout: 150_000,
    },
  );
  running.child.stdin.end();
  expect(JSON.parse((await running).stdout)).toEqual({
    diagnostic: { code: "tool-name-case", text: "Read" },
    offered: ["thinking"],
  });
  expect(readFileSync(file, "utf8")).toBe(role("tools: 🔭, read", "thinking: low"));
});
