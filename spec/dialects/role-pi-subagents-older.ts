import Type from "typebox";
import { flag } from "../building-blocks.ts";
import { allOptional, anyList, example } from "./parts/values.ts";
import newest, { refusals } from "./role-pi-subagents.ts";

export default Type.Object(
  {
    ...newest.properties,
    ...allOptional({
      completionGuard: flag("Whether a task that asks for edits fails without any."),
      fallbackModels: anyList("Models to try where the first fails. Refused from 0.68.0."),
    }),
  },
  {
    title: "OlderPiSubagentsRole",
    description: "Role frontmatter for pi-subagents before 0.70.1: today's keys, and two that were removed.",
    ...refusals(),
    examples: [example],
  },
);
