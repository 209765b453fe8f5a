import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { namedHost } from "../../src/base/descriptions/named-host.ts";
import { openPackage } from "../../src/base/installed/pi-package.ts";
import { listRoles } from "../../src/index.ts";
import { openLiveTarget } from "../../src/live/runner/live-target.ts";
import { findPi } from "../../src/rig/find-pi.ts";
import { herdrCheckout, piPath, realHosts } from "../support/real-packages.ts";
import { roleText } from "./role-arbitrary.ts";

// The long run: ROLECALL_FILES=5000 npx vitest run test/check/differential.test.ts
const fileCount = Number(process.env.ROLECALL_FILES ?? 250);
const seed = Number(process.env.ROLECALL_SEED ?? 1);
const batchSize = 250;

const texts = fc
  .sample(roleText, { seed, numRuns: fileCount, unbiased: true })
  .map((text, index) => text.replaceAll("NAME", `r${index}`));

async function open(host, location) {
  const target = await openLiveTarget(host, openPackage(location), {
    pi: findPi(piPath()),
    timeoutMs: 60_000,
    keepScratch: false,
  });
  onTestFinished(() => target.close());
  await target.beginCase();
  return target;
}

async function* batches(target, pathOf) {
  for (let first = 0; first < texts.length; first += batchSize) {
    await target.beginCase();
    const stems = texts.slice(first, first + batchSize).map((text, offset) => {
      target.scratch.write(pathOf(`r${first + offset}`), text);
      return `r${first + offset}`;
    });
    yield stems;
  }
}

const realRoles = async (target) => (await target.perform("list", { packs: [], refresh: true })).roles;
const placesOf = ({ scratch: { cwd, agentDir, home } }) => ({ cwd, agentDir, home });
const oneLine = (text) => (text ?? "").replace(/\s+/g, " ").trim();

/** Each difference comes with the file that shows it. */
function expectSame(modelled, real, shape) {
  const byName = (roles) => new Map(roles.map((role) => [role.name, JSON.stringify(shape(role))]));
  const [ours, theirs] = [byName(modelled), byName(real)];
  const differences = [...new Set([...ours.keys(), ...theirs.keys()])]
    .filter((name) => ours.get(name) !== theirs.get(name))
    .map((name) => ({
      name,
      model: ours.get(name),
      real: theirs.get(name),
      file: JSON.stringify(texts[/r(\d+)/.exec(name)?.[1]]),
    }));
  expect(differences.slice(0, 5)).toEqual([]);
}

const everyBuiltinTool = namedHost("@tintinweb/pi-subagents").toolRules.wildcardTools;

/** What each host's listing shows of a role. */
const hosts = {
  // It lists `tools: ,` as written, and launches it with no limit, as it does every list without a name.
  "pi-herdr-agents@1.3.0": ({ description, tools }) => ({ description, tools: tools?.length ? tools : null }),
  "reference:role-packs": ({ description, tools }) => ({ description: oneLine(description), tools }),
  "pi-subagents": ({ description, tools }) => ({ description: oneLine(description), tools }),
  "@tintinweb/pi-subagents": ({ name, description, tools }) => ({
    // It shows the name for want of a description, the model after it, and * for the full set of tools.
    description: oneLine(description ?? name).replace(/ ?\((sonnet|opus|claude-sonnet-4-5)\)$/, ""),
    tools:
      tools?.length === everyBuiltinTool.length && everyBuiltinTool.every((tool) => tools.includes(tool))
        ? null
        : tools,
  }),
};

const locationOf = (name, context) =>
  name.startsWith("reference:") ? name : (realHosts()[name] ?? herdrCheckout(context));

test.for(Object.keys(hosts))(
  `${fileCount} generated files give the catalog of real %s`,
  async (name, context) => {
    const target = await open(namedHost(name), locationOf(name, context));
    let loaded = 0;
    for await (const _ of batches(target, (stem) => join(target.scratch.agentDir, "agents", `${stem}.md`))) {
      const { roles } = await listRoles({ host: name, ...placesOf(target) });
      const builtins = roles.filter(({ source }) => source === "builtin").map((role) => role.name);
      expectSame(roles, await realRoles(target), (role) =>
        builtins.includes(role.name) ? role.tools : hosts[name](role),
      );
      loaded += roles.length - builtins.length;
    }
    // Both outcomes must be common, or agreement would say little.
    expect(loaded / fileCount).toBeGreaterThan(0.2);
    expect(loaded / fileCount).toBeLessThan(0.9);
  },
);

test(`${fileCount} generated files are read as Pi's example reads them in real Pi`, async () => {
  const list = {
    tool: "list_each",
    arguments: { source: join(realHosts()["pi-example"], "agents.ts") },
    roles: { at: "/details/roles", fields: { name: "/name", description: "/description", tools: "/tools" } },
  };
  const target = await open(
    { ...namedHost("pi-example"), list },
    fileURLToPath(new URL("example-probe.ts", import.meta.url)),
  );
  const { cwd } = target.scratch;
  const outcomes = new Set();
  for await (const stems of batches(target, (stem) => join(cwd, stem, ".pi", "agents", `${stem}.md`))) {
    const modelled = [];
    for (const stem of stems) {
      const { roles, diagnostics } = await listRoles({
        host: "pi-example",
        ...placesOf(target),
        cwd: join(cwd, stem),
      });
      const stops = diagnostics.some(({ message }) => message.includes("fail to list any role"));
      outcomes.add(stops ? "stops" : roles.length);
      modelled.push(
        ...(stops ? [{ name: `${stem} stops the listing`, description: null, tools: null }] : roles),
      );
    }
    expectSame(modelled, await realRoles(target), ({ description, tools }) => ({ description, tools }));
  }
  expect(outcomes).toEqual(new Set(["stops", 0, 1]));
});

test.for([...Object.keys(hosts), "pi-example"])(
  "folders, links and precedence are those of real %s",
  async (name, context) => {
    const target = await open(namedHost(name), locationOf(name, context));
    const { scratch } = target;
    const role = (path, roleName, tool) =>
      scratch.write(
        scratch.expand(path),
        `---\nname: ${roleName}\ndescription: From ${path}\ntools: ${tool}\n---\nGo.\n`,
      );
    const folders = [
      "{agentDir}/agents",
      "{home}/.agents",
      "{cwd}/.agents",
      "{cwd}/.agents/agents",
      "{cwd}/.pi/agents",
      "{cwd}/../.pi/agents",
    ];
    for (const [index, folder] of folders.entries()) {
      for (let shared = index; shared < folders.length; shared++)
        role(`${folder}/upto${shared}.md`, `upto${shared}`, `tool${index}`);
      for (const [kind, path] of Object.entries({
        nested: "team/a.md",
        upper: "b.MD",
        dot: ".c.md",
        chain: "d.chain.md",
        skill: "skills/e/SKILL.md",
        module: "node_modules/f.md",
        project: "sub/g.md",
      })) {
        role(`${folder}/${path}`, `${kind}${index}`, "read");
      }
      scratch.write(scratch.expand(`${folder}/sub/.git`), "");
      for (const file of ["Z.md", "a.md", "_m.md"]) role(`${folder}/${file}`, `twin${index}`, file);
      role(`{packs}/${index}/file.md`, `linked${index}`, "read");
      role(`{packs}/${index}/folder/h.md`, `behind${index}`, "read");
      symlinkSync(scratch.expand(`{packs}/${index}/file.md`), scratch.expand(`${folder}/link.md`));
      symlinkSync(scratch.expand(`{packs}/${index}/folder`), scratch.expand(`${folder}/linked`));
      symlinkSync(".", scratch.expand(`${folder}/loop`));
    }
    role("{cwd}/.pi/agents/scout.md", "scout", "ls");
    const { roles } = await listRoles({ host: name, ...placesOf(target) });
    expect(roles.length).toBeGreaterThan(8);
    expectSame(roles, await realRoles(target), ({ source, tools }) =>
      name === "pi-example" ? source : tools,
    );
  },
);
