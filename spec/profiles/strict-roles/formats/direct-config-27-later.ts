import Type from "typebox";
import { configKeys27 } from "../config-parts.ts";

export default Type.Object(configKeys27, {
  title: "DirectConfig27Later",
  description:
    "config.json of @henryqw/pi-subagent by 27.5.0. An unknown key or a bad value draws a warning and falls back; only a bad or misspelt `maxTokens` blocks delegation.",
  examples: [{ maxSubagents: 3, maxTokens: 200000 }],
});
