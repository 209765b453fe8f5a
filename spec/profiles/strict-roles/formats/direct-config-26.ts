import { closed } from "../../../building-blocks.ts";
import { configKeys26 } from "../config-parts.ts";

export default closed(configKeys26, {
  title: "DirectConfig26",
  description: "config.json of @henryqw/pi-subagent 26. Any problem, `roleDefaults` too, blocks delegation.",
  examples: [{ maxSubagents: 3, timeout: { idleMinutes: 5 } }],
});
