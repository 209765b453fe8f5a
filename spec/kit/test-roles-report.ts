import Type, { type TSchema } from "typebox";
import { choice, closed, count, flag, formatVersion, list, optional, text } from "../building-blocks.ts";
import { Diagnostic, diagnosticCounts } from "./parts/diagnostic.ts";

const textOrNull = (description: string): TSchema => Type.Unsafe({ type: ["string", "null"], description });

const LaunchedRole = closed(
  {
    name: text("The name under which it was launched."),
    path: textOrNull("Its file; null for a role that has none of the user's."),
    launched: flag("Whether its child started."),
    tools: Type.Union([Type.Array(Type.String()), Type.Null()], {
      description: "What the child can call, without the host's control tools. Null where none started.",
    }),
    model: textOrNull(
      "The model that the child asked, as `provider/id` where only one provider has that id.",
    ),
    thinking: textOrNull("The child's thinking level."),
    compared: optional(
      list(
        choice(["tools", "model", "thinking", "skills", "prompt"], "A part of a role.", {
          title: "RolePart",
        }),
        "The parts that the role states, and with which its child was compared.",
      ),
    ),
    reason: optional(text("Why no child started, in the host's words where it gave any.")),
  },
  { title: "LaunchedRole", description: "What one role's child got." },
);

export default closed(
  {
    version: formatVersion(1, 2),
    host: textOrNull("The package or extension that launched the roles; null where Pi did not start."),
    pi: text("The version of Pi."),
    roles: list(LaunchedRole, "By name."),
    diagnostics: list(Diagnostic, "What is wrong with a role or with the set-up."),
    summary: closed(
      {
        roles: count("How many roles there are."),
        launched: count("How many of them started."),
        unproved: count("How many roles, or parts of the set-up, could not be tried or proved."),
        ...diagnosticCounts,
      },
      { description: "The totals." },
    ),
  },
  {
    title: "TestRolesReport",
    description: "What `rolecall test roles --format json` prints.",
    examples: [
      {
        version: 2,
        host: "pi-subagents 0.88.1",
        pi: "1.10.0",
        roles: [
          {
            name: "scout",
            path: "/app/.pi/agents/scout.md",
            launched: true,
            tools: ["read"],
            model: "anthropic/claude-haiku-4-5",
            thinking: "low",
            compared: ["tools", "model", "thinking", "prompt"],
          },
        ],
        diagnostics: [],
        summary: { roles: 1, launched: 1, unproved: 0, errors: 0, warnings: 0, infos: 0 },
      },
    ],
  },
);
