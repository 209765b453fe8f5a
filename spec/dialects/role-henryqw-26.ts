import Type from "typebox";
import { henryqwExample, henryqwKeys } from "./parts/henryqw.ts";
import { lostLimits } from "./parts/refusals.ts";

export default Type.Object(henryqwKeys, {
  title: "HenryqwRole26",
  description: "Role frontmatter for @henryqw/pi-subagent 26, in YAML. Other keys are ignored.",
  ...lostLimits({ misread: ["all", "none"] }),
  examples: [henryqwExample],
});
