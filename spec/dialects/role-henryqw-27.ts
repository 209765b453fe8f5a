import { closed } from "../building-blocks.ts";
import { henryqwExample, henryqwKeys } from "./parts/henryqw.ts";
import { misspeltTools } from "./parts/refusals.ts";

export default closed(henryqwKeys, {
  title: "HenryqwRole27",
  description:
    "Role frontmatter for @henryqw/pi-subagent 27, in YAML. Any other key makes the Role unavailable.",
  allOf: [{ properties: { tools: misspeltTools } }],
  examples: [henryqwExample],
});
