import Type from "typebox";
import { lostLimits } from "./parts/refusals.ts";
import { allOptional, anyList, example, roleDescription, roleName } from "./parts/values.ts";

export default Type.Object(
  {
    name: roleName,
    description: roleDescription,
    ...allOptional({
      tools: anyList("The worker's tools, beside those of its extensions. Absent means no limit."),
      extensions: anyList("The extensions that the worker loads."),
      skills: anyList("The Skills that the worker loads."),
    }),
  },
  {
    title: "HenryqwRole2",
    description: "Role frontmatter for @henryqw/pi-subagent 2, in YAML. Other keys are ignored.",
    ...lostLimits({ misread: ["all", "none", "\\*"] }),
    examples: [example],
  },
);
