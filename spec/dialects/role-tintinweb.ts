import Type from "typebox";
import { choice, count, flag, text } from "../building-blocks.ts";
import { lostLimits } from "./parts/refusals.ts";
import {
  allOptional,
  anyList,
  example,
  model,
  roleDescription,
  structure,
  thinking,
} from "./parts/values.ts";

export default Type.Object(
  allOptional({
    name: text("The role's name, without a colon. Default: the file's name."),
    display_name: text("The label shown in place of the name."),
    color: text("The colour of that label."),
    description: roleDescription,
    tools: anyList(
      "The built-in tools that the child gets, `all` or `none`, and `ext:` selectors of extension tools.",
    ),
    disallowed_tools: anyList("Tools that the child does not get."),
    extensions: structure("The extensions that the child loads: true, false or their names."),
    inherit_extensions: structure("Read where `extensions` is absent."),
    exclude_extensions: anyList("Extensions that the child does not load."),
    skills: structure("The skills that the child loads: true, false or their names."),
    inherit_skills: structure("Read where `skills` is absent."),
    model,
    thinking,
    max_turns: count("The most turns that the child takes; 0 means no limit."),
    persist_session: flag("Whether the child's session is saved.", { default: false }),
    output_transcript: flag("Whether the child's transcript is written.", { default: true }),
    session_dir: text("Where the child's session is saved."),
    allowed_subagents: structure("The roles that the child may delegate to: true, false or their names."),
    prompt_mode: choice(
      ["append", "replace"],
      "Whether the body is added to the system prompt or replaces it.",
    ),
    inherit_context: flag("Whether the child starts with the parent's conversation.", { default: false }),
    run_in_background: flag("Whether the parent goes on without waiting."),
    isolated: flag("Whether the child runs without extensions, skills and children of its own.", {
      default: false,
    }),
    memory: choice(["user", "project", "local"], "Where the role keeps its memory."),
    isolation: Type.Unsafe({
      enum: ["worktree", "off", "none", "no", false],
      description: "Whether the child works in a Git worktree.",
    }),
    enabled: flag("False hides the role, and any weaker role of its name.", { default: true }),
  }),
  {
    title: "TintinwebRole",
    description: "Role frontmatter for @tintinweb/pi-subagents, in YAML.",
    ...lostLimits({
      denyKey: "disallowed_tools",
      misread: [],
      others: { name: { not: { type: "string", pattern: ":" } } },
    }),
    examples: [example],
  },
);
