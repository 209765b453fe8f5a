import Type from "typebox";
import { choice, closed, count, flag, list, names, optional, text } from "../../building-blocks.ts";
import { RoleSource } from "../parts/vocabulary.ts";
import { type Area, allOptional, noArguments, nullable, operation } from "./area.ts";

const roleShape = {
  name: text("The role's name."),
  in: text(
    "`user`, `project`, `each-location` (the case runs once for every folder of the host), `pack:NAME` (that pack's `roles` folder), or a path.",
    { default: "user" },
  ),
  file: text("The file's name. Default: the role's name and `.md`."),
  description: text("Default: a plain sentence."),
  tools: names(
    "The tool limit, written in the host's own form. `{launch}` is the tool that launches. Default: `read`.",
  ),
  prompt: text("The body. Default: a plain sentence."),
  keys: closed(
    {
      model: optional(text("The id of a scripted model.")),
      thinking: optional(text("A thinking level.")),
      skills: optional(names("Skills.")),
      denies: optional(names("Tools that are taken away.")),
      staysAlone: optional(Type.Literal(true, { description: "Its child may not delegate." })),
    },
    { title: "GivenKeys", description: "Further keys, written in the host's own words." },
  ),
  omit: list(choice(["name", "description", "tools"], "A key."), "Keys that are not written."),
  lines: text("Frontmatter lines written as they are. They replace the keys that they set."),
  text: Type.String({ description: "The whole file." }),
  saved: choice(
    ["crlf", "crlf-body", "cr", "bom", "utf16", "latin1", "no-final-newline", "padded-fences", "damaged"],
    "How an editor saved the file. With `damaged`, the case runs for each of several slips for which hosts refuse a file.",
  ),
  as: choice(
    ["link", "linked-folder", "dangling-link", "folder", "file-for-its-folder"],
    "Something other than a plain file in a plain folder.",
  ),
};

const faultDescription =
  "The one departure from a valid input. The case without it is its control, which must list cleanly first.";

const GivenRole = closed(
  {
    ...allOptional(roleShape),
    name: roleShape.name,
    fault: optional(
      closed(allOptional(roleShape), { title: "RoleFault", description: faultDescription, minProperties: 1 }),
    ),
  },
  { title: "GivenRole", description: "A role file." },
);

const Listener = choice(
  ["plain", "detached", "async", "after-await", "timer", "throws-before", "throws-after"],
  "How the pack's listener calls `register`. All but `plain` need a live target.",
  { title: "Listener" },
);

const packShape = {
  manifest: Type.String({
    description: "The text of package.json. Default: the pack's name and version 1.2.3.",
  }),
  register: list(
    Type.Unknown(),
    "The values that it registers. `{pack}` is its folder, and `{url: PATH}` a URL object. Default: `{pack}/roles`.",
  ),
  listener: Listener,
};

const GivenPack = closed(
  {
    name: text("The pack's name and folder."),
    ...allOptional(packShape),
    installed: optional(
      choice(
        ["before-host", "after-host"],
        "Install it in Pi's settings as a real package. Otherwise its listener is put on Pi's event bus.",
      ),
    ),
    skills: optional(names("Skills that an installed pack ships.")),
    fault: optional(
      closed(allOptional(packShape), { title: "PackFault", description: faultDescription, minProperties: 1 }),
    ),
  },
  {
    title: "GivenPack",
    description: "A role pack. One that a role names with `pack:NAME` exists without being listed.",
  },
);

const shown = (description: string): Type.TSchema => optional(nullable(Type.String(), description));

const roleFacts = {
  name: text("The role's name."),
  description: shown("Its description."),
  source: optional(RoleSource),
  tools: optional(
    nullable(Type.Array(Type.String()), "Its tool limit as the host splits it, or null for no limit."),
  ),
  pack: shown("The name of its pack."),
  packVersion: shown("The version of its pack."),
  prompt: shown("Its body."),
};

const Listing = closed(
  {
    roles: list(
      closed(
        { ...roleFacts, path: shown("Its file.") },
        {
          title: "ListedRole",
          description: "A field that is left out is not observable; null means that it has none.",
        },
      ),
      "The roles that can be used.",
    ),
    diagnostics: list(
      closed(
        {
          message: Type.String({ description: "The text shown to the user." }),
          code: shown("The contract's code."),
          file: shown("The file or path concerned."),
          role: shown("The role concerned."),
          pack: shown("The pack concerned."),
        },
        { title: "HostDiagnostic", description: "A host's complaint." },
      ),
      "Everything that the host complained of.",
    ),
  },
  { title: "Listing", description: "A host's catalog." },
);

const ExpectedRole = closed(roleFacts, {
  title: "ExpectedRole",
  description:
    "A role and what must be true of it. Tools are compared as a set, and text without regard to white space.",
});

const cause = {
  code: optional(text("The diagnostic's code.")),
  file: optional(text("A file name that it must name.")),
  mentions: optional(names("Words that its message must hold.")),
};

/** What a message must tell its reader, in the host's own phrasing. */
export const explanation = {
  names: optional(
    names(
      "Keys, values or files that it holds as whole words, in any letter case. `a|b` is either. With this key, even empty, the message must also be complete: it says more than a path, does not break off at a colon, and holds no `undefined`.",
    ),
  ),
  omits: optional(names("Words that it does not hold.")),
};

const ExplainedDiagnostic = closed(
  {
    code: cause.code,
    file: optional(text("A file name that the message itself must hold.")),
    role: optional(text("The value of its `role` field.")),
    pack: optional(text("The value of its `pack` field.")),
    ...explanation,
  },
  { title: "ExplainedDiagnostic", description: "A diagnostic, and what it tells its reader." },
);

export const PackListener = closed(
  {
    name: text("The pack's name."),
    register: list(Type.Unknown(), "The values that it passes to `register`, in order."),
    listener: Listener,
  },
  { title: "PackListener", description: "A pack that answers discovery. An adapter gets only `plain` ones." },
);

const SeenRequests = closed(
  {
    apiVersions: list(Type.Unknown(), "The `apiVersion` of each request."),
    returned: names("The type of each value that `register` returned."),
    threw: names("Each error that `register` threw."),
  },
  { title: "SeenRequests", description: "What the case's packs saw during the last listing." },
);

const given = {
  roles: list(GivenRole, "Role files."),
  packs: list(GivenPack, "Role packs."),
};

export const rolesArea: Area = {
  given: { ...given, emptyLocations: flag("Every role folder of the host exists, even if empty.") },
  steps: {
    list: noArguments(
      "List the roles, after whatever refresh the host needs. In a live `catalog` case, each role that an expectation names is launched as well, and its child decides.",
    ),
    listAgain: noArguments("List the roles with no refresh."),
    requests: noArguments("Observe the discovery requests of the last listing. Live only."),
    change: closed(
      {
        ...allOptional(given),
        remove: optional(list(GivenRole, "Role files to delete.")),
        uninstall: optional(names("Packs that stop answering.")),
      },
      { description: "Write more roles and packs, or take some away." },
    ),
  },
  expectations: {
    listed: list(ExpectedRole, "Each is listed exactly once."),
    absent: names("No role has any of these names."),
    atMostOnce: names("No name is listed twice."),
    noRoles: Type.Literal(true, { description: "The catalog is empty." }),
    refused: closed(
      { name: text("The role."), ...cause },
      { description: "The role is absent, and a diagnostic names its file (by default the faulty role's)." },
    ),
    listedOrRefused: ExpectedRole,
    withholds: closed(
      { name: text("The role."), tools: names("Tools.") },
      { description: "The role is absent, or has a limit without these tools." },
    ),
    limitedTo: closed(
      { name: text("The role."), tools: names("The tools that its file names.") },
      { description: "The role is absent, or has no tool but these." },
    ),
    listingAgrees: names("Each role that launches is listed, with the tools that its child gets."),
    diagnostic: closed(
      { ...cause, count: optional(count("How many diagnostics name the file. Default: any number.")) },
      { description: "A diagnostic has this cause.", minProperties: 1 },
    ),
    diagnosticsExplain: list(ExplainedDiagnostic, "The host gives these diagnostics, and no others."),
    noDiagnostics: Type.Literal(true, { description: "The host complains of nothing." }),
    request: closed(
      {
        apiVersion: optional(count("At least one request came, and each has this version.")),
        registerIsQuiet: optional(
          Type.Literal(true, { description: "`register` was called, returned nothing and never threw." }),
        ),
      },
      { description: "The discovery requests." },
    ),
  },
  operations: {
    list: operation(
      "Read the role files afresh and list the catalog.",
      {
        packs: list(PackListener, "The packs that answer discovery, in load order."),
        refresh: flag("False when the case tests that no reload is needed."),
        names: optional(names("Live only: the names to look for, in a listing that is prose.")),
      },
      Listing,
    ),
    requests: operation("Live only: the discovery requests of the last listing.", {}, SeenRequests),
  },
};
