import Type from "typebox";
import { choice, closed, flag, list, map, names, optional, text } from "../../building-blocks.ts";

export const scratchPath = "^\\{(agentDir|home|cwd)\\}(/(?!\\.\\.(/|$))[^/\\\\]+)+$";

export const RoleLocation = closed(
  {
    layer: choice(["user", "project"], "The layer that roles in this folder belong to."),
    path: text("The folder, starting with `{agentDir}`, `{home}` or `{cwd}`.", {
      pattern: scratchPath,
    }),
    primary: optional(
      flag("Cases put this layer's roles here. Without it, they use the layer's last folder."),
    ),
  },
  { title: "RoleLocation", description: "A folder in which the host looks for role files." },
);

const BuiltinRole = closed(
  {
    name: text("The role's name."),
    tools: optional(names("Its tools. Absent means no limit.")),
    thinking: optional(text("Its thinking level.")),
    aliases: optional(names("Other names that launch it.")),
  },
  { title: "BuiltinRole", description: "A role that the host ships." },
);

const RoleParser = closed(
  {
    syntax: choice(
      ["yaml", "prose-yaml", "first-line", "indented-lines"],
      "`yaml` is Pi's own parser. `prose-yaml` also takes a one-line description as plain text. `first-line` takes the rest of the first line that starts with the key. `indented-lines` also unquotes, and reads indented blocks.",
    ),
    lists: choice(
      ["commas", "commas-or-dashes", "string-or-array", "plain-names", "stringified", "array"],
      "How a value becomes a list of names.",
    ),
    emptyTools: choice(["none", "unlimited"], "What a `tools` list without names gives."),
    otherFlagsAreFalse: optional(flag("Any value of a flag but `true` is false, whatever its default.")),
    anyCaseKeys: optional(names("Flags that take `true` in any letter case.")),
    trimsName: optional(flag("Spaces around a quoted name are dropped.")),
    namePrefixKey: optional(text("A key whose value, made into a slug, goes before the name with a dot.")),
    hiddenBy: optional(
      closed(
        { key: text("A flag."), value: flag("Its value.") },
        { description: "What hides a role from listings." },
      ),
    ),
  },
  { title: "RoleParser", description: "How the host reads frontmatter." },
);

const RoleRefusals = closed(
  {
    silentWhenIncomplete: optional(
      flag("A file without frontmatter or a required key is dropped without a message."),
    ),
    needsFrontmatter: optional(flag("A file without frontmatter is no role, although no key is required.")),
    needsPrompt: optional(flag("The body must not be blank.")),
    validatedKeys: optional(names("Keys whose bad value refuses the role. Other bad values are ignored.")),
    retiredKeys: optional(map(Type.String(), "Keys that refuse the role, each with what to do instead.")),
    foreignLimits: optional(flag("Another program's key for a tool limit refuses the role.")),
    nameMustNotHold: optional(text("Text that a declared name may not contain.")),
    forbiddenExtensions: optional(
      names("Packages that, named under `extensions`, make every launch of the role fail."),
    ),
    runnerProfile: optional(
      flag("`runner`, `acceptance`, `permissions` and the JSON-valued keys are validated."),
    ),
  },
  {
    title: "RoleRefusals",
    description: "What makes the host refuse a role, beyond its dialect's required keys.",
  },
);

const ToolRules = closed(
  {
    wildcardTools: optional(
      names("The tools that `all` or `*` stands for. Absent where those are plain names."),
    ),
    understandsAll: optional(flag("`all` or `*` alone means no limit.")),
    passedToPi: optional(flag("The list becomes Pi's `--tools` as it stands.")),
    takesPatterns: optional(
      flag("The names reach Pi's `--tools`, where from Pi 1.0.4 `*` matches any characters."),
    ),
    understandsNone: optional(flag("`none` alone means no tools.")),
    selectorPrefixes: optional(
      names("An item that starts with one of these selects tools and is not listed as one."),
    ),
    childTools: optional(names("Tools that the host gives only to children.")),
    withheldTools: optional(names("Tools that no child gets, whatever its role says.")),
    needsListedTools: optional(flag("A child fails where a listed tool does not exist.")),
    denyKey: optional(text("The key that takes tools away.")),
    deniesHostToolsOnly: optional(flag("That key has no effect on Pi's own tools.")),
  },
  { title: "ToolRules", description: "What the names in a tool list mean to the host." },
);

const RoleScan = closed(
  {
    order: choice(["locale", "listing"], "Files load in `localeCompare` order, or as the folder lists them."),
    recursive: optional(flag("Subfolders are searched, through links too.")),
    skipFolders: optional(names("Subfolders that are not searched, by name.")),
    skipFoldersWith: optional(names("Nor is a subfolder that holds one of these.")),
    skipPaths: optional(names("Nor is anything under one of these runs of folders, in any letter case.")),
    skipSuffixes: optional(names("Markdown files that are not roles.")),
    projectMarkers: optional(
      names("`{cwd}` is the nearest folder, at or above the working one, that holds one of these folders."),
    ),
    homeIsNoProject: optional(flag("That search ends below the home folder.")),
    unreadable: choice(
      ["silent", "reported", "stops"],
      "A file that cannot be read is skipped, reported, or stops the whole listing.",
    ),
  },
  { title: "RoleScan", description: "How the host searches a role folder." },
);

const PackRules = closed(
  {
    manifestKeys: optional(
      names(
        "Dotted keys of package.json that list role folders. Absent where packs answer the discovery event.",
      ),
    ),
    strictIdentity: optional(flag("A pack role needs a description, and a name equal to its file's.")),
    replacesBuiltins: flag("Whether a pack role may replace a built-in one."),
    duplicates: choice(["unavailable", "first-wins"], "What becomes of a name that two pack files share."),
  },
  { title: "PackRules", description: "How the host takes roles from packs." },
);

const LaunchCall = closed(
  {
    types: map(names("JSON types."), "The parameters, each with the types that it takes."),
    required: optional(names("Those that every call needs.")),
    retired: optional(map(text("What to write instead."), "Parameters that the host refuses.")),
  },
  {
    title: "LaunchCall",
    description: "What the launch tool of the newest release takes, for the calls that a pack shows.",
  },
);

const FormOutcome = closed(
  {
    tools: optional(names("Those of Pi's own tools that the sample's child got.")),
    calledBy: optional(
      choice(
        ["name", "file", "as-written", "lower-case", "slug"],
        "What launched it: its name, its file's, or its name with the quotes, in lower case or with dashes. Default: `name`.",
      ),
    ),
    refused: optional(
      choice(["this-role", "every-role"], "It did not launch; or, beside it, neither did a plain role."),
    ),
  },
  { title: "FormOutcome", description: "What came of launching a sample: a plain role with one form." },
);

const LearntReading = closed(
  {
    toolsKey: text("The key that limits tools."),
    plainKeys: names("The other keys of the plain role."),
    keys: names("Keys that the host may read. A value of one that was not tried is unknown."),
    appliedKeys: list(choice(["model", "thinking"], "A key."), "Those of the two that reached a child."),
    forms: map(FormOutcome, "By the form's words. A form that is not here is unknown."),
  },
  {
    title: "LearntReading",
    description: "How the host reads a role, as `test host --draft` learnt it. `parser` comes before it.",
  },
);

/** How a host finds and reads role files. A release can override each. */
export const readingFacts = {
  locations: list(
    RoleLocation,
    "Where the host looks for roles; a later folder overrides an earlier one. Empty for a host without role files.",
  ),
  builtinRoles: optional(list(BuiltinRole, "The roles that the host ships.")),
  dialect: optional(
    text("The name of the format that lists its frontmatter keys. Default: `role-frontmatter`."),
  ),
  parser: optional(RoleParser),
  learnt: optional(LearntReading),
  refuses: optional(RoleRefusals),
  exactKeys: optional(names("Keys that must stand once, unindented and unquoted, with a plain value.")),
  toolRules: optional(ToolRules),
  scan: optional(RoleScan),
  invalidRole: optional(
    choice(
      ["skipped", "removes-name", "stops"],
      "A refused file is skipped, also removes any role of its name, or stops the whole listing. Default: `skipped`.",
    ),
  ),
  duplicateRoles: optional(
    choice(
      ["last-wins", "unavailable", "stops"],
      "What becomes of a name that two files of one folder share. Default: `last-wins`.",
    ),
  ),
  packs: optional(PackRules),
  launchCall: optional(LaunchCall),
};
