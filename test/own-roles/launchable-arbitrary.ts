// Whole set-ups with extensions, skills and overrides, whose roles have the faults that people make.
import fc from "fast-check";
import { setUp } from "../check/set-up-arbitrary.ts";

const agent = "home/.pi/agent";
const sometimes = (...lines) => fc.oneof(fc.constant(""), fc.constant(""), fc.constantFrom(...lines));
const rarely = (value) =>
  fc.oneof({ weight: 5, arbitrary: fc.constant("") }, { weight: 1, arbitrary: value });

const toolNames = fc
  .tuple(
    fc.shuffledSubarray(["read", "grep", "find", "ls", "bash", "edit", "write"], { maxLength: 4 }),
    rarely(
      fc.constantFrom("Read", "Bash", "Glob", "gerp", "patch_file", "tide_table", "all", "none", "-write"),
    ),
  )
  .map(([names, odd]) => [...names, odd].filter(Boolean));

const spellings = [
  (names) => ` ${names.join(", ")}`,
  (names) => ` ${names.join(",")}`,
  (names) => ` "${names.join(", ")}"`,
  (names) => ` [${names.join(", ")}]`,
  (names) => names.map((name) => `\n  - ${name}`).join(""),
];
const spelling = fc.oneof(fc.constant(spellings[0]), fc.constantFrom(...spellings));
const list = (...keys) =>
  fc
    .tuple(fc.constantFrom(...keys), spelling, toolNames)
    .map(([key, spelt, names]) => `${key}:${spelt(names)}`);

const ownLines = {
  "pi-subagents": [
    "permission:\n  write: deny",
    "systemPromptMode: append",
    "inheritSkills: false",
    "extensions:",
  ],
  "@tintinweb/pi-subagents": [
    "extensions: false",
    "isolated: true",
    "memory: project",
    "prompt_mode: append",
  ],
};

const roleLines = (host) =>
  fc.tuple(
    fc.oneof(list("tools"), list("tools"), list("tools"), rarely(list("allowed-tools", "tool", "tools "))),
    fc.oneof(fc.constant(""), rarely(list("excludeTools", "disallowed_tools", "disallowedTools"))),
    sometimes(
      ...["anthropic/claude-haiku-4-5", "claude-haiku-4-5", "haiku", "inherit", "own/tiny"].map(
        (name) => `model: ${name}`,
      ),
      ...[
        "anthropic/claude-haiku-4-5:high",
        "anthropic/claude-heron",
        "antropic/claude-haiku-4-5",
        "gone/big",
      ].map((name) => `model: ${name}`),
    ),
    sometimes("thinking: low", "thinking: high", "thinking: off", "thinking: hgih", "effort: high"),
    sometimes("skills: knots", "skills: knots", "skills: knots, tides", "skills: [knots]", "skill: knots"),
    sometimes(...ownLines[host], "readonly: true", "color: red"),
  );

const saved = fc.oneof(
  { weight: 8, arbitrary: fc.constant((text) => text) },
  fc.constantFrom(
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => `\ufeff${text}`,
    (text) => text.replace("Reads", "Use for: logs"),
    (text) => text.replace("description: Reads\n", ""),
  ),
);

const skillPlaces = [
  `${agent}/skills`,
  "project/.pi/skills",
  "home/.agents/skills",
  "home/.pi/skills",
  "home/kit/skills",
];
const patchTool = `export default (pi) => pi.registerTool({ name: "patch_file", label: "Patch", description: "Patches",
  parameters: { type: "object", properties: {} }, execute: async () => ({ content: [] }) });`;

export const roleNames = "ant bee cod doe eel fox gnu hen ibis jay koi lark mole newt owl pike".split(" ");

/** As `setUp`, with the packages that the user's settings are to list beside the host. */
export const launchable = (host) =>
  fc
    .record({
      layout: host === "pi-subagents" ? setUp : fc.constant({ cwd: "project", files: {} }),
      roles: fc.tuple(
        ...roleNames.map(() =>
          fc.tuple(fc.constantFrom(`${agent}/agents`, "project/.pi/agents"), roleLines(host), saved),
        ),
      ),
      skills: fc.tuple(fc.constantFrom(...skillPlaces), fc.constantFrom(...skillPlaces, "home/unused")),
      extension: fc.constantFrom(
        `${agent}/extensions`,
        "project/.pi/extensions",
        "home/kit/extensions",
        "home/unused",
      ),
      kit: fc.constantFrom({}, { pi: { skills: ["./skills"], extensions: ["./extensions"] } }),
    })
    .map(({ layout: { cwd, files }, roles, skills, extension, kit }) => {
      const settings = files[`${agent}/settings.json`] ?? {
        defaultProvider: "anthropic",
        defaultModel: "claude-sonnet-4-6",
      };
      const skill = (name) =>
        `---\nname: ${name}\ndescription: Tells\n---\nAll about ${name}, in one line.\n`;
      const role = ([folder, lines, save], index) => {
        const name = roleNames[index];
        const block = [`name: ${name}`, "description: Reads", ...lines.filter(Boolean)].join("\n");
        return [`${folder}/${name}.md`, save(`---\n${block}\n---\nYou are the ${name} of the yard.\n`)];
      };
      return {
        cwd,
        packages: ["~/kit", ...(settings.packages ?? [])],
        files: {
          ...Object.fromEntries(roles.map(role)),
          ...files,
          "project/.pi/notes.txt": "",
          [`${agent}/settings.json`]: { ...settings, defaultProjectTrust: "always" },
          [`${agent}/models.json`]: {
            providers: { own: { api: "openai-responses", models: [{ id: "tiny", reasoning: true }] } },
          },
          "home/kit/package.json": { name: "kit", ...kit },
          "home/kit/skills/ropes/SKILL.md": skill("ropes"),
          [`${skills[0]}/knots/SKILL.md`]: skill("knots"),
          [`${skills[1]}/tides/SKILL.md`]: skill("tides"),
          [`${extension}/patch.js`]: patchTool,
        },
      };
    });
