import { choice, closed, flag, list, optional, text } from "../../building-blocks.ts";

export const RoleLocation = closed(
  {
    layer: choice(["user", "project"], "The layer that roles in this folder belong to."),
    path: text("The folder, starting with `{agentDir}`, `{home}` or `{cwd}`.", {
      pattern: "^\\{(agentDir|home|cwd)\\}(/(?!\\.\\.(/|$))[^/\\\\]+)+$",
    }),
    primary: optional(
      flag("Cases put this layer's roles here. Without it, they use the layer's last folder."),
    ),
  },
  { title: "RoleLocation", description: "A folder in which the host looks for role files." },
);

const BuiltinRole = closed(
  { name: text("The role's name.") },
  { title: "BuiltinRole", description: "A role that the host ships." },
);

/** How a host finds and reads role files. A release can override each. */
export const readingFacts = {
  locations: list(RoleLocation, "Where the host looks for roles; a later folder overrides an earlier one.", {
    minItems: 1,
  }),
  builtinRoles: optional(list(BuiltinRole, "The roles that the host ships.")),
};
