import { allOptional, structure } from "../../../dialects/parts/values.ts";
import { directRequest, exampleTask, taskKeys27 } from "../request-parts.ts";

// Only the names are confirmed, so any value passes, on a task or on the request.
const added = allOptional(
  Object.fromEntries(
    ["paths", "dryRun", "repositories"].map((key) => [key, structure("Added after 27.0.0. Not checked.")]),
  ),
);

export default directRequest(
  { ...taskKeys27, ...added },
  {
    title: "DirectRequest27Later",
    description: "A direct request to @henryqw/pi-subagent after 27.0.0.",
    examples: [{ mode: "direct", ...exampleTask, access: "read", dryRun: true }],
  },
  added,
);
