import fc from "fast-check";

const names = ["owl", "fox", "scout", "worker", "reviewer"];
const tools = fc.subarray(["read", "grep", "ls", "bash", "write"]);
const model = fc.constantFrom("anthropic/claude-haiku-4-5", "anthropic/claude-sonnet-4-6");
const thinking = fc.constantFrom("low", "high", "off");
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const rarely = (value) =>
  fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
const orFalse = (value) =>
  fc.oneof({ weight: 3, arbitrary: value }, { weight: 1, arbitrary: fc.constant(false) });

const override = fc.record({
  tools: rarely(fc.oneof(tools, fc.constantFrom(false, "inherit"))),
  excludeTools: rarely(orFalse(tools)),
  model: rarely(orFalse(model)),
  thinking: rarely(orFalse(thinking)),
  disabled: rarely(fc.boolean()),
});
const overrides = fc.dictionary(fc.constantFrom(...names, "nobody"), override, { maxKeys: 3 });
const fault = fc.constantFrom(
  { fallbackModels: [] },
  { tools: "read" },
  { thinking: "deep" },
  { tool: [] },
  null,
);

const settings = (packages) =>
  some({
    packages: fc.subarray(packages),
    subagents: fc.record({
      agentOverrides: fc.oneof(
        { weight: 25, arbitrary: overrides },
        { weight: 1, arbitrary: fault.map((owl) => ({ owl })) },
      ),
      agentOverridesByProvider: rarely(some({ anthropic: overrides, openai: overrides })),
      disableBuiltins: rarely(fc.boolean()),
      disableThinking: rarely(fc.boolean()),
      defaultModel: rarely(model),
      defaultThinking: rarely(thinking),
      agentScanDirs: rarely(fc.subarray(["~/more", "~/teams/*/roles", "~/teams/a*"])),
      agentExcludeDirs: rarely(fc.subarray(["agents/old", "~/more", "../.agents"])),
      projectRootResolution: rarely(fc.constantFrom("nearest", "git-root")),
    }),
  });

const packs = [
  "home/pack",
  "home/.pi/agent/npm/node_modules/@crew/unlisted",
  "project/.pi/npm/node_modules/crew",
];
const folders = [
  ...packs.map((pack) => `${pack}/roles`),
  ...[
    "home/.pi/agent/agents",
    "home/.pi/agent/agents/old",
    "home/.agents",
    "home/more",
    "home/teams/a/roles",
  ],
  ...["project/.pi/agents", "project/.agents", "project/app/.pi/agents"],
];

const role = fc.record({
  folder: fc.constantFrom(...folders),
  name: fc.constantFrom(...names),
  keys: some({ tools, excludeTools: tools, model, thinking, aliases: fc.subarray(["hoe", "owl"]) }),
});

/** A user's whole set-up for pi-subagents, as files below `home` and `project`, and the folder in which Pi starts. */
export const setUp = fc
  .record({
    roles: fc.array(role, { minLength: 2, maxLength: 8 }),
    user: settings(["~/pack", "npm:absent"]),
    project: settings(["npm:crew", "../../home/pack"]),
    cwd: fc.constantFrom("project", "project", "project/src", "project/app"),
  })
  .map(({ roles, user, project, cwd }) => ({
    cwd,
    files: {
      [`${cwd}/README.txt`]: "",
      "project/.git/HEAD": "",
      "home/.pi/agent/settings.json": {
        ...user,
        defaultProvider: "anthropic",
        defaultModel: "claude-sonnet-4-6",
      },
      "project/.pi/settings.json": project,
      ...Object.fromEntries(
        packs.map((pack) => [
          `${pack}/package.json`,
          { name: "crew", version: "1.0.0", pi: { extensions: [], subagents: { agents: ["roles"] } } },
        ]),
      ),
      ...Object.fromEntries(
        roles.map(({ folder, name, keys }) => {
          const lines = Object.entries(keys).map(([key, value]) => `${key}: ${value}\n`);
          return [
            `${folder}/${name}.md`,
            `---\nname: ${name}\ndescription: From ${folder}\n${lines.join("")}---\nGo.\n`,
          ];
        }),
      ),
    },
  }));
