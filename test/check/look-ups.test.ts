// Our copies of Pi's resolver and of each host's look-ups, against their own code.
// The long run: ROLECALL_SET_UPS=1000 npx vitest run test/check/look-ups.test.ts
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { createJiti } from "jiti";
import { afterEach, expect, test, vi } from "vitest";
import { shippedModels } from "../../src/base/installed/models.ts";
import { piResources } from "../../src/base/installed/pi-resources.ts";
import { projectTrust } from "../../src/base/installed/pi-settings.ts";
import { roleChecker } from "../../src/index.ts";
import { folderWith } from "../support/cli.ts";
import { installed, realHosts } from "../support/real-packages.ts";

const runs = {
  seed: Number(process.env.ROLECALL_SEED ?? 1),
  numRuns: Number(process.env.ROLECALL_SET_UPS ?? 50),
  unbiased: true,
};
const jiti = createJiti(import.meta.url);
const ofPi = (file) => import(installed("latest", `@earendil-works/pi-coding-agent/dist/core/${file}.js`));
const ofHost = (host, file) => jiti.import(join(realHosts()[host], "src", file));

afterEach(() => vi.unstubAllEnvs());

const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const few = (...values) => fc.shuffledSubarray(values, { maxLength: 3 });
const packages = [
  "home/.pi/agent/npm/node_modules/kit",
  "work/app/.pi/npm/node_modules/kit",
  "home/.pi/agent/git/example.com/me/kit",
  "home/kit",
];
const bases = [...packages, "home/.pi/agent", "work/app/.pi"];
const possibleFiles = [
  ...bases.flatMap((base) =>
    [
      "extensions/a.ts",
      "extensions/b.js",
      "extensions/c/index.ts",
      "extensions/.d.ts",
      "more/e.ts",
      "skills/S/SKILL.md",
      "skills/deep/S/SKILL.md",
      "skills/S.md",
      "more/S/SKILL.md",
    ].map((file) => `${base}/${file}`),
  ),
  ...["home/.agents", "home/.pi", "work/.agents", "work/app/.agents"].flatMap((base) => [
    `${base}/skills/S/SKILL.md`,
    `${base}/skills/S.md`,
    `${base}/skills/deep/S.md`,
  ]),
].map((file, index) => file.replace(/\bS\b/, `s${index}`));
const skills = [...possibleFiles.flatMap((file) => /\bs\d+/.exec(file) ?? []), "linked", "pi-subagents"];

const ofExtensions = [
  "extensions/*.ts",
  "!a.ts",
  "!extensions/**",
  "!*",
  "-extensions/a.ts",
  "-./extensions/c/index.ts",
  "+extensions/b.js",
  "!./extensions/b.js",
];
const ofSkills = ["skills/*", "!s*1", "!**/deep/**", "-skills/s5", "+skills/s5/SKILL.md", "!*.md"];
const entry = fc
  .tuple(
    fc.constantFrom(
      "npm:kit",
      "npm:kit@1.0.0",
      "git:example.com/me/kit",
      "~/kit",
      "~/kit/more/e.ts",
      "npm:absent",
    ),
    fc.option(some({ extensions: few(...ofExtensions), skills: few(...ofSkills), autoload: fc.boolean() }), {
      freq: 2,
    }),
  )
  .map(([source, filter]) => (filter ? { source, ...filter } : source));
const settings = some({
  packages: fc.array(entry, { maxLength: 3 }),
  extensions: few("more", "~/kit/more/e.ts", ...ofExtensions),
  skills: few("more", "~/kit/skills", ...ofSkills),
  defaultProjectTrust: fc.constantFrom("always", "never", "ask"),
});
const manifest = some({
  extensions: few("./extensions", "more/e.ts", "extensions/*.ts", "!b.js"),
  skills: few("./skills", "more/*", "more", "!**/deep/**"),
});
const setUp = fc.record({
  files: fc.subarray(possibleFiles),
  user: settings,
  project: fc.option(settings, { freq: 3 }),
  manifests: fc.array(fc.option(manifest, { freq: 3 }), {
    minLength: packages.length,
    maxLength: packages.length,
  }),
  trust: fc.oneof(fc.constant({}), some({ work: fc.boolean(), "work/app": fc.boolean() })),
  hasGit: fc.boolean(),
  hasBareProject: fc.boolean(),
});

function written({ files, user, project, manifests, trust, hasGit, hasBareProject }) {
  const isKept = (file) => project || !hasBareProject || !file.startsWith("work/app/");
  const root = folderWith({
    ...Object.fromEntries(
      files.filter(isKept).map((file) => [file, "---\ndescription: A skill\n---\nText\n"]),
    ),
    ...Object.fromEntries(
      packages.map((folder, index) => [
        `${folder}/package.json`,
        { name: "kit", version: "1.0.0", pi: manifests[index] ?? undefined },
      ]),
    ),
    "home/.pi/agent/settings.json": user,
    ...(project && { "work/app/.pi/settings.json": project }),
    [hasGit ? "work/app/.git/HEAD" : "work/.git/HEAD"]: "",
    "work/app/.pi/agents/README": "",
    "dotfiles/linked/SKILL.md": "Text",
  });
  const places = {
    cwd: join(root, "work/app"),
    home: join(root, "home"),
    agentDir: join(root, "home/.pi/agent"),
  };
  const link = join(places.agentDir, "skills/linked");
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(join(root, "dotfiles/linked"), link);
  const decisions = Object.entries(trust).map(([folder, decision]) => [join(root, folder), decision]);
  writeFileSync(join(places.agentDir, "trust.json"), JSON.stringify(Object.fromEntries(decisions)));
  vi.stubEnv("HOME", places.home);
  vi.stubEnv("PI_CODING_AGENT_DIR", places.agentDir);
  vi.stubEnv("PI_OFFLINE", "1");
  return places;
}

test("the trust, extensions and skills of generated set-ups are those of Pi's own resolver", async () => {
  const [{ DefaultPackageManager }, { SettingsManager }, { resolveProjectTrusted }, { ProjectTrustStore }] =
    await Promise.all(["package-manager", "settings-manager", "project-trust", "trust-manager"].map(ofPi));
  const outcomes = new Set();
  for (const sample of fc.sample(setUp, runs)) {
    const places = written(sample);
    const { cwd, agentDir } = places;
    let wasAsked = false;
    const select = () => {
      wasAsked = true;
    };
    const isTrusted = await resolveProjectTrusted({
      cwd,
      trustStore: new ProjectTrustStore(agentDir),
      defaultProjectTrust: sample.user.defaultProjectTrust,
      projectTrustContext: { hasUI: true, ui: { select } },
    });
    const settingsManager = SettingsManager.create(cwd, agentDir, { projectTrusted: wasAsked || isTrusted });
    const manager = new DefaultPackageManager({ cwd, agentDir, settingsManager });
    // Pi would ask npm for its global folder, once for each set-up.
    manager.getLegacyGlobalNpmInstallPath = () => undefined;
    const theirs = await manager.resolve();
    const context = JSON.stringify({ ...sample, files: undefined });
    expect(projectTrust(places), context).toBe(wasAsked ? undefined : isTrusted);
    for (const kind of ["extensions", "skills"] as const) {
      const paths = (resources) => resources.map(({ path }) => path).sort();
      expect(paths(piResources(kind, places)), context).toEqual(
        paths(theirs[kind].filter(({ enabled }) => enabled)),
      );
    }
    outcomes.add(projectTrust(places));
  }
  expect(outcomes).toEqual(new Set([true, false, undefined]));
});

const role = (line) => `---\nname: owl\ndescription: Reads\n${line}\n---\nGo.\n`;
const missingSkills = {
  "pi-subagents": async (cwd) =>
    (await ofHost("pi-subagents", "agents/skills.js")).resolveSkills(skills, cwd).missing,
  "@tintinweb/pi-subagents": async (cwd) =>
    (await ofHost("@tintinweb/pi-subagents", "skill-loader.ts"))
      .preloadSkills(skills, cwd)
      .flatMap(({ name, content }) => (content.startsWith("(Skill") ? name : [])),
};

test.for(Object.keys(missingSkills))("check misses just the skills that %s misses", async (host) => {
  let judged = 0;
  for (const sample of fc.sample(setUp, runs)) {
    const places = written(sample);
    const checker = await roleChecker(".pi/agents/owl.md", { hosts: [host], ...places });
    const ours = checker
      .check(role(`skills: ${skills}`))
      .diagnostics.filter(({ code }) => code !== "not-checked")
      .map(({ message }) => /"(.*?)"/.exec(message)[1]);
    // While a package or a folder is absent, check says only what is certain.
    if (ours.length < 2) continue;
    expect(ours, JSON.stringify({ ...sample, files: undefined })).toEqual(
      await missingSkills[host](places.cwd),
    );
    judged++;
  }
  expect(judged).toBeGreaterThan(runs.numRuns / 3);
});

const findsModel = {
  "pi-subagents": async (models) => {
    const { isUnavailableSubagentModel } = await ofHost("pi-subagents", "runs/shared/model-resolution.js");
    const all = models.map((model) => ({ ...model, fullId: `${model.provider}/${model.id}` }));
    return (name, provider) => !isUnavailableSubagentModel(name, all, provider);
  },
  "@tintinweb/pi-subagents": async (models) => {
    const { resolveModel } = await ofHost("@tintinweb/pi-subagents", "model-resolver.ts");
    return (name) => typeof resolveModel(name, { getAll: () => models, find: () => ({}) }) !== "string";
  },
};

test.for(Object.keys(findsModel))("check misses just the models that %s misses", async (host) => {
  vi.stubEnv("PATH", installed("latest", ".bin"));
  const root = folderWith();
  const places = { cwd: root, home: root, agentDir: root };
  const models = shippedModels(places);
  const finds = await findsModel[host](models);
  const checker = await roleChecker(".pi/agents/owl.md", { hosts: [host], ...places });
  const written = fc.tuple(
    fc.constantFrom(...models.filter(({ provider }) => ["anthropic", "openai", "google"].includes(provider))),
    fc.constantFrom("/", "/", ":", ".", ""),
    fc.constantFrom(
      (id) => id,
      (id) => id.toUpperCase(),
      (id) => id.replaceAll(".", "-"),
      (id) => id.slice(0, -2),
      (id) => `${id}q`,
      (id) => `${id}:high`,
      (id) => `${id}-20260101`,
    ),
  );
  const outcomes = new Set();
  for (const [{ provider, id }, separator, change] of fc.sample(written, runs)) {
    const name = (separator && provider + separator) + change(id);
    const { diagnostics } = checker.check(role(`model: ${name}`));
    const isFound = diagnostics.every(({ message }) => message.includes("on that other model"));
    // A name that several providers have is settled by the parent's.
    const providers = separator ? [provider] : [...new Set(models.map((model) => model.provider))];
    expect(isFound, name).toBe(providers.some((each) => finds(name, each)));
    outcomes.add(isFound);
  }
  expect(outcomes.size).toBe(2);
});
