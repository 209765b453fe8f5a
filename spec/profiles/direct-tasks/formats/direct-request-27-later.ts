import Type from "typebox";
import { list, optional } from "../../../building-blocks.ts";
import { laterModelClass, nonBlankPattern } from "../../../dialects/parts/henryqw.ts";
import { allOptional, structure } from "../../../dialects/parts/values.ts";
import { directRequest, exampleTask, taskKeys27 } from "../request-parts.ts";

// Only the names are confirmed, so any value passes, on a task or on the request.
const unchecked = allOptional(
  Object.fromEntries(
    ["dryRun", "repositories"].map((key) => [key, structure("Added after 27.0.0. Not checked.")]),
  ),
);

const glob = Type.String({
  pattern: nonBlankPattern,
  not: { type: "string", pattern: "^\\s*/|(^\\s*|/)\\.\\.(/|\\s*$)" },
});

export default directRequest(
  {
    ...taskKeys27,
    modelClass: laterModelClass,
    paths: optional(list(glob, "Where a write task may change files, as globs below the repository's root.")),
    ...unchecked,
  },
  {
    title: "DirectRequest27Later",
    description: "A direct request to @henryqw/pi-subagent after 27.0.0.",
    examples: [{ mode: "direct", ...exampleTask, access: "read", dryRun: true }],
  },
  unchecked,
  { dependencies: { paths: { properties: { access: { const: "write" } } } } },
);
