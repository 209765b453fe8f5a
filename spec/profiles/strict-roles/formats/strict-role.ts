import { closed } from "../../../building-blocks.ts";
import { henryqwExample, henryqwKeys } from "../../../dialects/parts/henryqw.ts";

export default closed(henryqwKeys, {
  title: "StrictRole",
  description:
    "The frontmatter of a Role in the `strict-roles` profile: that of @henryqw/pi-subagent 27.0.0.",
  examples: [henryqwExample],
});
