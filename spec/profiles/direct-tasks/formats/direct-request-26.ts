import { directRequest, exampleTask, taskKeys26 } from "../request-parts.ts";

export default directRequest(taskKeys26, {
  title: "DirectRequest26",
  description:
    "A direct request to @henryqw/pi-subagent 26, where a Role's resources decide whether it writes.",
  examples: [{ mode: "direct", ...exampleTask }],
});
