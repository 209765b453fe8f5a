import Type, { type TProperties, type TSchema } from "typebox";
import { choice, closed, count, flag, list, map, optional, text } from "../../../building-blocks.ts";
import { allOptional } from "../../../dialects/parts/values.ts";
import { thinkingLevels } from "../../catalog/vocabulary.ts";

const categories = ["coding", "review", "recon", "qa", "architecture", "docs"];

const section = (description: string, keys: TProperties): TSchema =>
  closed(allOptional(keys), { description });
const byCategory = (description: string, value: TSchema): TSchema =>
  section(description, Object.fromEntries(categories.map((name) => [name, value])));
const orNull = (schema: TSchema): TSchema =>
  Type.Unsafe({ ...schema, type: [(schema as { type?: string }).type, "null"] });
const atLeastOne = (description: string, options: object = {}): TSchema =>
  count(description, { minimum: 1, maximum: Number.MAX_SAFE_INTEGER, ...options });

// What `Date.parse` takes of the ISO form with seconds. It lets a day run over the end of its month.
const clock = "([01]\\d|2[0-3]):[0-5]\\d";
const dateAndTime = `^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])T(${clock}:[0-5]\\d(\\.\\d+)?|24:00:00(\\.0+)?)(Z|[+-]${clock})$`;

const nonBlank = { pattern: "\\S" };
const model = (description: string): TSchema =>
  text(description, { ...nonBlank, not: { type: "string", pattern: "^\\s*[Tt][Aa][Ss][Kk]:" } });

export default Type.Object(
  {
    status: closed(
      { enabled: flag("Whether the status of children is shown.") },
      { description: "Required." },
    ),
    models: optional(
      orNull(
        section("Which models children use.", {
          default: orNull(model("The model of a role that has no other.")),
          agents: orNull(map(model("A model."), "A model for each of these roles.")),
          tasks: orNull(
            byCategory(
              "Models for each kind of task.",
              list(text("A model.", nonBlank), "The candidates.", { minItems: 1, uniqueItems: true }),
            ),
          ),
          tasksMeta: orNull(
            closed(
              {
                generatedAt: text("An ISO date and time, with its seconds and its zone.", {
                  pattern: dateAndTime,
                }),
                method: choice(["research", "registry-only"], "How the candidates were chosen."),
              },
              { description: "Where `tasks` came from." },
            ),
          ),
          tasksThinking: byCategory("Thinking for each kind of task.", choice(thinkingLevels, "A level.")),
        }),
      ),
    ),
    ...allOptional({
      roles: section("Roles.", {
        bundled: flag("Whether the bundled roles load. Version 3 has none.", { default: true }),
      }),
      panes: section("Where children are shown.", {
        mode: choice(["grouped", "tab", "split"], "The layout.", { default: "grouped" }),
        direction: choice(["right", "down"], "Where a split goes.", { default: "right" }),
        maxPerTab: atLeastOne("The panes of one tab.", { default: 4 }),
      }),
      persistent: section("Children that stay.", { maxAgents: atLeastOne("How many.", { default: 3 }) }),
      supervision: section("Watching children.", {
        forcePolling: flag("Whether to poll.", { default: false }),
        hangWarningMinutes: count("When to warn of a silent child.", { default: 15 }),
      }),
      spawning: section("Children of children.", { maxDepth: atLeastOne("How deep they nest.") }),
      herdr: section("Herdr.", {
        backend: choice(["auto", "legacy", "core"], "Which of its interfaces is used.", { default: "auto" }),
      }),
      guidelines: section("What the parent's model is told.", {
        launchRoster: flag("Whether it prints a table after its last launch.", { default: true }),
      }),
      outcomeLedger: flag("Whether each attempt of a model is recorded.", { default: true }),
      sidebar: section("The sidebar.", { enabled: flag("Whether it is shown.", { default: false }) }),
    }),
  },
  {
    title: "HerdrConfig",
    description:
      "config.json of the newest pi-herdr-agents. An invalid file keeps Pi from starting. Unknown top-level keys pass.",
    examples: [{ status: { enabled: true }, panes: { mode: "tab" } }],
  },
);
