import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { node } from "../bench/measure.ts";
import { writtenPages } from "../manual/pages.ts";
import { bin, folderWith, repository } from "../support/cli.ts";
import { nodeFolder } from "../support/programs.ts";
import { piPath, piVersions, realHosts } from "../support/real-packages.ts";
import { output, pack, run, snapshotInto } from "./support.ts";
import { followTutorial } from "./tutorial.ts";

const quietly = ["--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"];
const tool = (name) => join(repository, "test/install/tools/node_modules/.bin", name);
const sources = {};
const workshop = realpathSync(mkdtempSync(join(tmpdir(), "rolecall-install-")));

beforeAll(async () => {
  const snapshot = join(workshop, "snapshot");
  await snapshotInto(snapshot);
  sources.git = `git+${pathToFileURL(snapshot)}`;
  sources.tarball = await pack(snapshot, workshop);
});

afterAll(() => rmSync(workshop, { recursive: true, force: true }));

test("the tarball is at most 3 MB", () => {
  expect(statSync(sources.tarball).size).toBeLessThanOrEqual(3_000_000);
});

test("publint and arethetypeswrong find nothing", async () => {
  const cwd = workshop;
  expect(await output(tool("publint"), ["run", sources.tarball, "--strict"], { cwd })).toContain("All good");
  expect(await output(tool("attw"), [sources.tarball], { cwd })).toContain("No problems found");
});

const project = {
  "package.json": { name: "user", private: true },
  ".pi/agents/scout.md": "---\nname: scout\ndescription: Looks around\ntools:\n  - read\n---\nLook.\n",
  "library.mjs": `
    import { createRequire } from "node:module";
    import { check } from "pi-rolecall";
    import schema from "pi-rolecall/schemas/strict-role.json" with { type: "json" };
    import { testAdapter } from "pi-rolecall/testing";

    const { diagnostics } = await check({ hosts: ["pi-herdr-agents@1.3"] });
    const { results } = await testAdapter(["reference"], { filters: ["valid-roles"] });
    console.log(JSON.stringify({
      codes: diagnostics.map(({ code }) => code),
      statuses: [...new Set(results.map(({ status }) => status))],
      schemaKeys: Object.keys(schema.properties),
      requiresTheSame: createRequire(import.meta.url)("pi-rolecall").check === check,
    }));`,
};

const npmVersions = { 10: "10.9.11", 12: "12.2.3" };

/** The folder of that npm's command, which runs on whichever Node is first on PATH. */
async function npmFolder(major) {
  const cwd = join(workshop, `npm-${major}`);
  if (mkdirSync(cwd, { recursive: true }))
    await output("npm", ["install", ...quietly, "--prefix", cwd, `npm@${npmVersions[major]}`], { cwd });
  return join(cwd, "node_modules/.bin");
}

async function install(context, { source, node, npm, isGlobal = false }) {
  const cwd = mkdtempSync(join(workshop, "a project "));
  cpSync(folderWith(project), cwd, { recursive: true });
  const home = mkdtempSync(join(workshop, "home-"));
  const programs = [await npmFolder(npm), nodeFolder(context, node), process.env.PATH].join(delimiter);
  const flags = [
    ...(isGlobal ? ["--global", "--prefix", "global"] : ["--save-dev"]),
    ...(source === "git" ? ["--allow-git=root"] : []),
    // Without it, an npm before 12 links to a clone that it then deletes.
    ...(source === "git" && isGlobal ? ["--install-links"] : []),
  ];
  await output("npm", ["install", ...quietly, ...flags, sources[source]], { cwd, env: { PATH: programs } });
  const env = {
    PATH: [join(cwd, isGlobal ? "global/bin" : "node_modules/.bin"), programs].join(delimiter),
    HOME: home,
    PI_CODING_AGENT_DIR: home,
    PI_OFFLINE: "1",
    ROLECALL_CACHE_DIR: join(repository, "node_modules/.cache/rolecall"),
  };
  expect(await output("node", ["--version"], { cwd, env })).toMatch(new RegExp(`^v${node}\\.`));
  expect(await output("npm", ["--version"], { cwd, env })).toBe(`${npmVersions[npm]}\n`);
  return { cwd, env };
}

const usual = { source: "tarball", node: 20, npm: 10 };
const made = {};
/** One installation serves every test that changes nothing in it. */
function installed(context) {
  made.usual ??= install(context, usual);
  return made.usual;
}

const reportOf = async (place, ...args) =>
  JSON.parse(await output("rolecall", [...args, "--pi", piPath(), "--format", "json"], place));

// CI takes two of these, which differ in everything. Each from git installs all the build's tools, and builds.
const inCi = [usual, { source: "git", node: 22, npm: 12, isGlobal: true }];
const grid = ["tarball", "git"].flatMap((source) =>
  [20, 22].flatMap((node) =>
    [10, 12].flatMap((npm) => [
      { source, node, npm },
      { source, node, npm, isGlobal: true },
    ]),
  ),
);
const title = ({ source, node, npm, isGlobal }) =>
  `a ${isGlobal ? "global" : "local"} install from ${source} on Node ${node} with npm ${npm}`;

test.for(grid.map((way) => [title(way), way]))(
  "%s gives a verdict on a host that has no description",
  async ([name, way], context) => {
    context.skip(
      !process.env.ROLECALL_ALL_INSTALLS && !inCi.map(title).includes(name),
      "it takes minutes; set ROLECALL_ALL_INSTALLS=1",
    );
    const place = await (name === title(usual) ? installed(context) : install(context, way));
    const undescribed = join(repository, "conformance/small-hosts/shapes/plain");
    const filter = "delegation/answer-arrives/plain";
    const host = await reportOf(place, "test", "host", undescribed, "--filter", filter);
    expect(host.subject.describedAs).toBeUndefined();
    expect(host.results).toMatchObject([{ id: filter, status: "pass" }]);
    expect(host.versions.node).not.toMatch(/^20\./);
  },
);

test("on Node 20 the commands and the library work, and no Pi comes along", async (context) => {
  const place = await installed(context);
  const modules = join(place.cwd, "node_modules");
  const isPackage = (name) => !name.startsWith(".") && readdirSync(join(modules, name)).length > 0;
  expect(readdirSync(modules).filter(isPackage)).toEqual(["jiti", "pi-rolecall"]);
  const checked = await run("rolecall", ["check", "--host", "pi-herdr-agents@1.3"], place);
  expect(checked).toMatchObject({ code: 1, stdout: expect.stringContaining("tools-limit-ignored") });
  expect(JSON.parse(await output("node", ["library.mjs"], place))).toEqual({
    codes: ["tools-limit-ignored"],
    statuses: expect.arrayContaining(["pass"]),
    schemaKeys: expect.arrayContaining(["name", "tools"]),
    requiresTheSame: true,
  });
  const pack = join(workshop, "my-roles");
  await output("rolecall", ["init", "pack", pack], place);
  expect((await reportOf(place, "test", "pack", pack)).summary.pass).toBeGreaterThan(10);
});

test.for(writtenPages.filter((page) => page.includes("/tutorials/")))(
  "%s reaches its results, word for word",
  async (page, context) => {
    const home = folderWith();
    cpSync(sources.tarball, join(home, basename(sources.tarball)));
    const npmSetting = async (key) => (await output("npm", ["config", "get", key], { cwd: home })).trim();
    const env = {
      PATH: [nodeFolder(context, 22), process.env.PATH].join(delimiter),
      HOME: home,
      PI_CODING_AGENT_DIR: join(home, ".pi/agent"),
      ROLECALL_CACHE_DIR: join(repository, "node_modules/.cache/rolecall"),
      npm_config_cache: await npmSetting("cache"),
      npm_config_userconfig: await npmSetting("userconfig"),
      npm_config_prefer_offline: "true",
      npm_config_audit: "false",
    };
    const cwd = join(home, "my-package");
    mkdirSync(cwd);
    await followTutorial(page, { cwd, env });
  },
);

test("pi install accepts each reference host, and Pi then loads it", async (context) => {
  const place = await installed(context);
  const PATH = [nodeFolder(context, 22), place.env.PATH].join(delimiter);
  for (const name of ["role-packs", "direct", "artifacts"]) {
    const home = folderWith();
    const inHome = { cwd: place.cwd, env: { ...place.env, PATH, HOME: home, PI_CODING_AGENT_DIR: home } };
    const folder = (await output("rolecall", ["where", `reference:${name}`], inHome)).trim();
    expect(folder).toContain(join(place.cwd, "node_modules"));
    await output("node", [piPath(), "install", folder], inHome);
    const { packages } = JSON.parse(
      await output("rolecall", ["compat", "--pi", piPath(), "--format", "json"], inHome),
    );
    expect(packages).toMatchObject([{ folder, loads: "yes" }]);
  }
});

test.for(piVersions)(
  "Pi %s installs the tarball beside a host, and removing it leaves nothing",
  async (version, context) => {
    const home = folderWith({
      "agents/owl.md": "---\nname: owl\ndescription: Counts\nallowed-tools: read\n---\nCount.\n",
    });
    const cwd = folderWith();
    const env = {
      PATH: [nodeFolder(context, 22), process.env.PATH].join(delimiter),
      PI_CODING_AGENT_DIR: home,
      npm_config_prefer_offline: "true",
    };
    const pi = (...args) => output("node", [piPath(version), ...args], { cwd, env });
    await pi("install", realHosts(version)["@tintinweb/pi-subagents"]);
    await pi("install", `npm:pi-rolecall@file:${sources.tarball}`);
    const shown = await node([piPath(version), "--mode", "rpc", "--no-session"], /"command":"prompt"/, {
      cwd,
      env: { ...env, HOME: home, PI_OFFLINE: "1" },
      input: '{"type":"prompt","message":"/rolecall"}\n',
    });
    expect(shown).toContain("tools-limit-ignored");
    await pi("remove", "npm:pi-rolecall");
    expect(readdirSync(home, { recursive: true }).filter((path) => path.includes("rolecall"))).toEqual([]);
    expect([readdirSync(cwd), await pi("list")]).toEqual([[], expect.not.stringContaining("pi-rolecall")]);
  },
);

test("the types hold without skipLibCheck, for import and for require", async (context) => {
  const place = await installed(context);
  const usage = `
    import { check, type Diagnostic } from "pi-rolecall";
    import { startPi, testHost } from "pi-rolecall/testing";
    export async function first(): Promise<Diagnostic | undefined> {
      // @ts-expect-error
      await check({ hosts: 3 });
      // @ts-expect-error
      (await testHost(".")).results[0]?.noSuchKey;
      await using pi = await startPi({ thinking: "low", files: { "a.json": {} } });
      // @ts-expect-error
      await (await pi.nextChild()).reply("Seven.", { stopReason: "cut" });
      return (await check({})).diagnostics[0];
    }`;
  for (const file of ["usage.mts", "usage.cts"]) writeFileSync(join(place.cwd, file), usage);
  const tsc = join(repository, "node_modules/typescript/bin/tsc");
  const nodeTypes = ["--types", "node", "--typeRoots", join(repository, "node_modules/@types")];
  const args = [tsc, "--noEmit", "--strict", "--module", "nodenext", ...nodeTypes, "usage.mts", "usage.cts"];
  expect(await run("node", args, place)).toMatchObject({ code: 0, stdout: "" });
});

test("on Node 20 alone, a command that starts Pi says which Node it needs", async (context) => {
  const folder = nodeFolder(context, 20);
  const args = [bin, "test", "host", "reference:role-packs", "--pi", piPath()];
  expect(await run(join(folder, "node"), args, { cwd: workshop, env: { PATH: workshop } })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("needs Node 22.19"),
  });
});
