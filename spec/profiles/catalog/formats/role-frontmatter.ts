import Type from "typebox";
import { choice, flag, optional, text } from "../../../building-blocks.ts";
import { limitKeyPattern, thinkingLevels } from "../vocabulary.ts";

const oneName = "[^\\s,\\[\\]{}\"'#]+";

function nameList(description: string): Type.TSchema {
  return Type.Union(
    [
      Type.String({ pattern: `^\\s*${oneName}(\\s*,\\s*${oneName})*\\s*$` }),
      Type.Array(Type.String({ pattern: `^${oneName}$` })),
    ],
    { description },
  );
}

export default Type.Object(
  {
    name: optional(
      text("The role's name. Default: the file's name without `.md`, which a pack role's name must equal.", {
        pattern: "^[^\\u0000-\\u001f\\u007f-\\u009f]+$",
      }),
    ),
    description: optional(text("When to use the role. A pack role must have one.")),
    model: optional(
      text(
        "`provider/id`, or several separated by commas, of which the first that is available counts. Default: the parent's model.",
      ),
    ),
    thinking: optional(choice(thinkingLevels, "The child's thinking level. Default: the parent's.")),
    tools: optional(
      nameList("The only tools that the child gets. Absent means no limit; an empty list means none."),
    ),
    "deny-tools": optional(nameList("Tools that the child does not get.")),
    skills: optional(nameList("Skills that the child loads before its task.")),
    "system-prompt": optional(
      choice(["append", "replace"], "Whether the body is added to Pi's system prompt or replaces it."),
    ),
    "session-mode": optional(
      choice(
        ["standalone", "lineage-only", "fork"],
        "How much of the parent's session the child starts with.",
        { default: "standalone" },
      ),
    ),
    spawning: optional(flag("Whether the child may delegate in turn.", { default: true })),
    "auto-exit": optional(flag("Whether the child ends after its answer.", { default: false })),
    interactive: optional(flag("Whether a person drives the child. Default: the opposite of `auto-exit`.")),
    persistent: optional(flag("Whether the child stays for further tasks.", { default: false })),
    cwd: optional(text("The child's working folder. Default: the parent's.")),
    "disable-model-invocation": optional(
      flag("Hides the role from listings. It still overrides lower layers.", { default: false }),
    ),
  },
  {
    title: "RoleFrontmatter",
    description:
      "The frontmatter of a role in the `catalog` and `role-packs` profiles. It may not have `cli`, with which older hosts ran a program other than Pi, nor another program's spelling of a tool limit, such as `allowed-tools`. Other keys are ignored.",
    propertyNames: {
      anyOf: [
        { enum: ["tools", "deny-tools"] },
        { not: { anyOf: [{ const: "cli" }, { type: "string", pattern: limitKeyPattern() }] } },
      ],
    },
    examples: [{ name: "log-reader", description: "Finds the first error in a log", tools: "read, grep" }],
  },
);
