import { closed } from "../../../building-blocks.ts";
import { configKeys27 } from "../config-parts.ts";

export default closed(configKeys27, {
  title: "DirectConfig",
  description:
    "config.json in the `strict-roles` profile, as in @henryqw/pi-subagent 27.0.0. Any problem blocks delegation.",
  examples: [{ maxSubagents: 3, roleDefaults: { extensions: ["npm:@example/pi-provider"] } }],
});
