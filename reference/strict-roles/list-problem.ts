// The wording that the lists of a Role share with those of `roleDefaults`.
import { builtinExtensions } from "../../spec/profiles/direct-tasks/protocol.ts";
import type { JsonPath } from "./input-problem.ts";

/** Why the schema refuses `value`, which is the list at `key`, or its entry at `index`. */
export function listProblem([key, index]: JsonPath, value: unknown): string {
  const source = key === "extensions" && index !== undefined && typeof value === "string" && value.trim();
  if (!source || source.includes("\0")) return `${key} must be an array of strings`;
  if (source === "builtin:mcp")
    return "must select MCP servers with mcps instead of loading builtin:mcp directly";
  return source.startsWith("builtin:")
    ? `unknown built-in extension ${source}; use ${builtinExtensions.join(", ")}`
    : "extensions entries must be absolute paths, package sources, or builtin:<name>";
}
