import { directRequest, exampleTask, taskKeys27 } from "../request-parts.ts";

const task = { ...exampleTask, access: "read" };

export default directRequest(taskKeys27, {
  title: "DirectRequest",
  description:
    "The arguments of `delegate_task` in the `direct-tasks` profile, as in @henryqw/pi-subagent 27.0.0: one task, `tasks` or `chain`.",
  examples: [
    { mode: "direct", ...task },
    {
      mode: "direct",
      chain: [task, { role: "implementer", name: "Add a test", task: "Test {previous}", access: "write" }],
    },
  ],
});
