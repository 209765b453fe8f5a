import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { startPi } from "../../src/testing.ts";
import { bin, folderWith, rolecall } from "../support/cli.ts";
import { installed, piPath } from "../support/real-packages.ts";

const devDependencies = { "pi-rolecall": "file:rolecall.tgz" };
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

test("a new pack completes the package.json that installed rolecall, and only a good one can be published", async () => {
  const own = { name: "@me/owls", license: "ISC", scripts: { test: "true" }, devDependencies };
  const cwd = folderWith({ "package.json": { ...own, keywords: ["owl"], type: "commonjs" } });
  await rolecall(["init", "pack", "--host", "pi-subagents", "pi-herdr-agents"], { cwd });
  expect(manifestIn(cwd)).toMatchObject({
    ...own,
    keywords: ["owl", "pi-package"],
    type: "module",
    peerDependencies: { "@earendil-works/pi-coding-agent": "*" },
    peerDependenciesMeta: { "pi-herdr-agents": { optional: true }, "pi-subagents": { optional: true } },
  });

  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(bin, join(cwd, "node_modules/.bin/rolecall"));
  symlinkSync(installed("latest", "@earendil-works"), join(cwd, "node_modules/@earendil-works"));
  symlinkSync(installed("latest", "pi-subagents"), join(cwd, "node_modules/pi-subagents"));
  expect((await rolecall(["check", "--strict"], { cwd })).code).toBe(0);
  const env = { PATH: process.env.PATH, HOME: folderWith(), npm_config_update_notifier: "false" };
  const publish = () =>
    spawnSync("npm", ["publish", "--dry-run", "--offline"], { cwd, env, encoding: "utf8" });
  expect(publish()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Role +pi-subagents.*\n.*\ntest-runner +ok: read, bash +ok: read, bash\n/),
  });
  writeFileSync(join(cwd, "roles/owl.md"), "---\nname: owl\ndescription: Looks\ntools: [read]\n---\nLook.\n");
  expect(publish()).toMatchObject({ status: 1, stdout: expect.stringContaining("roles/owl.md:4") });
});

test.each([
  [["pi-subagents"], []],
  [["@tintinweb/pi-subagents", "pi-example"], ["./copy-roles.js"]],
  [
    ["pi-herdr-agents", "pi-subagents", "@tintinweb/pi-subagents"],
    ["./extension.js", "./copy-roles.js"],
  ],
])("a new pack for %j has their ways, a workflow and rolecall, and is clean", async (hosts, extensions) => {
  const cwd = folderWith();
  await rolecall(["init", "pack", "--host", ...hosts], { cwd });
  expect(manifestIn(cwd)).toMatchObject({
    pi: { extensions },
    devDependencies: { "pi-rolecall": expect.stringMatching(/^\^/) },
  });
  expect(readFileSync(join(cwd, ".github/workflows/rolecall.yml"), "utf8")).toContain(
    "npm run prepublishOnly",
  );
  const report = (await rolecall(["check", "--format", "json"], { cwd })).json();
  expect(report.diagnostics).toEqual([]);
  expect(report.hosts.map(({ id }) => id.replace(/@[\d.]+$/, ""))).toEqual(expect.arrayContaining(hosts));
});

test.each([
  ["file:../my rolecall.tgz", "file:.github/my rolecall.tgz", "npm install", false],
  ["file:..", undefined, "npm install", true],
  ["github:me/rolecall#v1", "github:me/rolecall#v1", "npm install --allow-git=root", false],
  ["git+file:///rolecall", "git+file:///rolecall", "npm install --allow-git=root", true],
  ["https://example.com/r.tgz", "https://example.com/r.tgz", "npm install --allow-remote=root", false],
  ["^0.2.0", "^0.2.0", "npm install", false],
])(
  "with rolecall from %s, the workflow can install it, or the author is told",
  async (from, to, install, isTold) => {
    const tarball = Buffer.from([0x1f, 0x8b, 0xff]);
    const manifest = { devDependencies: { "pi-rolecall": from } };
    const root = folderWith({ "pack/package.json": manifest, "my rolecall.tgz": tarball });
    const cwd = join(root, "pack");
    const { stdout } = await rolecall(["init", "pack"], { cwd });
    expect(manifestIn(cwd).devDependencies["pi-rolecall"]).toBe(to ?? `file:${root}`);
    expect(readFileSync(join(cwd, ".github/workflows/rolecall.yml"), "utf8")).toContain(`run: ${install}\n`);
    expect(stdout).toContain(`Run ${install} there`);
    expect(stdout.includes("The workflow cannot reach")).toBe(isTold);
    const copies = globSync("**/*.tgz", { cwd, dot: true, absolute: true }).map((file) => readFileSync(file));
    expect(copies).toEqual(to?.startsWith("file:") ? [tarball] : []);
  },
);

/** Starts Pi with a new pack installed, and gives the role files that there are while it runs and after it. */
async function copiesOf(hosts, scope, installedHost, files = {}) {
  const root = folderWith({ "host/package.json": { name: installedHost, pi: { extensions: [] } } });
  await rolecall(["init", "pack", "pack", "--host", ...hosts], { cwd: root });
  const packages = [join(root, "host"), join(root, "pack")];
  const installation =
    scope === "agent" ? { packages, files } : { files: { ".pi/settings.json": { packages } } };
  await using pi = await startPi({ ...installation, pi: piPath() });
  const look = () =>
    Object.entries({ agent: "{agentDir}", "project/.pi": ".pi" }).flatMap(([name, folder]) =>
      globSync("agents/*", { cwd: pi.path(folder) })
        .sort()
        .map((file) => `${name}/${file}`),
    );
  const during = look();
  if (during.includes("agent/agents/test-runner.md"))
    appendFileSync(pi.path("{agentDir}/agents/test-runner.md"), "Changed.");
  await pi.quit();
  return { during, after: look() };
}

const both = ["pi-subagents", "@tintinweb/pi-subagents"];

test("the starter copies nothing for a host that reads the pack", async () => {
  expect(await copiesOf(both, "project/.pi", "pi-subagents")).toEqual({ during: [], after: [] });
});

test("the starter's copies stay in the project that installs it, and go when Pi quits", async () => {
  expect(await copiesOf(both, "project/.pi", "@tintinweb/pi-subagents")).toEqual({
    during: ["project/.pi/agents/log-reader.md", "project/.pi/agents/test-runner.md"],
    after: [],
  });
});

test("the starter leaves alone what the user wrote or changed", async () => {
  const { after } = await copiesOf(["pi-example"], "agent", "other", {
    "{agentDir}/agents/log-reader.md": "Mine.",
  });
  expect(after).toEqual(["agent/agents/log-reader.md", "agent/agents/test-runner.md"]);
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
