import Type from "typebox";
import { lostLimits } from "./parts/refusals.ts";
import { allOptional, anyList, example, model, roleDescription, roleName } from "./parts/values.ts";

export default Type.Object(
  {
    name: roleName,
    description: roleDescription,
    ...allOptional({
      tools: anyList("The only tools that the child gets. Absent or empty means no limit."),
      model,
    }),
  },
  {
    title: "PiExampleRole",
    description: "Role frontmatter for Pi's example subagent extension, in YAML.",
    ...lostLimits({ misread: ["all"], others: { tools: { not: { enum: ["", []] } } } }),
    examples: [example],
  },
);
