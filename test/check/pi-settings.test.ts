import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, rolecall } from "../support/cli.ts";

test("roles names the packages in Pi's settings, and passes over entries without a source", async () => {
  const packages = ["npm:one", { source: "npm:two", skills: [] }, { skills: [] }, 42, null];
  const cwd = folderWith({ "agent/settings.json": { packages } });
  const args = ["roles", "--host", "pi-herdr-agents", "--agent-dir", join(cwd, "agent"), "--format", "json"];
  const { diagnostics } = (await rolecall(args, { cwd, env: { HOME: cwd } })).json();
  expect(diagnostics.find(({ code }) => code === "packs-not-read").message).toBe(
    'These settings install "npm:one", "npm:two". Any roles that they ship are not in this list.',
  );
});
