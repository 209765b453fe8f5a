import { closed } from "../building-blocks.ts";
import { henryqwExample, henryqwKeys, laterModelClass } from "./parts/henryqw.ts";
import { misspeltTools } from "./parts/refusals.ts";

export default closed(
  { ...henryqwKeys, modelClass: laterModelClass },
  {
    title: "HenryqwRole27Later",
    description:
      "Role frontmatter for @henryqw/pi-subagent from 27.5.0 to 29.2.0, in YAML. Any other key makes the Role unavailable.",
    allOf: [{ properties: { tools: misspeltTools } }],
    examples: [henryqwExample],
  },
);
