import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bin, folderWith, rolecall } from "../support/cli.ts";
import { installed } from "../support/real-packages.ts";

const devDependencies = { "pi-rolecall": "file:rolecall.tgz" };
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

test("a new pack completes the package.json that installed rolecall, and only a good one can be published", async () => {
  const own = { name: "@me/owls", license: "ISC", scripts: { test: "true" }, devDependencies };
  const cwd = folderWith({ "package.json": { ...own, keywords: ["owl"], type: "commonjs" } });
  await rolecall(["init", "pack"], { cwd });
  expect(manifestIn(cwd)).toMatchObject({
    ...own,
    keywords: ["owl", "pi-package"],
    type: "module",
    peerDependenciesMeta: { "pi-herdr-agents": { optional: true } },
  });

  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(bin, join(cwd, "node_modules/.bin/rolecall"));
  symlinkSync(installed("latest", "@earendil-works"), join(cwd, "node_modules/@earendil-works"));
  const env = { PATH: process.env.PATH, HOME: folderWith(), npm_config_update_notifier: "false" };
  const publish = () =>
    spawnSync("npm", ["publish", "--dry-run", "--offline"], { cwd, env, encoding: "utf8" });
  expect(publish()).toMatchObject({ status: 0, stdout: expect.stringContaining("role-packs: conformant") });
  writeFileSync(join(cwd, "roles/owl.md"), "---\nname: owl\ndescription: Looks\ntools: [read]\n---\nLook.\n");
  expect(publish()).toMatchObject({ status: 1, stdout: expect.stringContaining("roles/owl.md:4") });
});

test.each([
  [{ "package.json": { devDependencies, exports: "./lib.js" } }],
  [{ "package.json": { devDependencies }, "index.js": "" }],
  [{ "package.json": { devDependencies }, "extension.js": "" }],
])("the package %j is left as it is", async (files) => {
  const cwd = folderWith(files);
  expect((await rolecall(["init", "pack"], { cwd })).code).toBe(2);
  expect([readdirSync(cwd).sort(), manifestIn(cwd)]).toEqual([
    Object.keys(files).sort(),
    files["package.json"],
  ]);
});

test("what npm writes for a plain install is completed too, with rolecall as a dev dependency", async () => {
  const written = { main: "index.js", directories: { doc: "docs" }, dependencies: devDependencies };
  const cwd = folderWith({ "package.json": written });
  await rolecall(["init", "pack"], { cwd });
  const { main, dependencies, ...kept } = manifestIn(cwd);
  expect([main, dependencies]).toEqual([undefined, undefined]);
  expect(kept).toMatchObject({ devDependencies, directories: written.directories });
});
