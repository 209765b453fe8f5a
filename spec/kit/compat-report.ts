import { choice, closed, count, formatVersion, list, names, optional, text } from "../building-blocks.ts";
import { Diagnostic, diagnosticCounts } from "./parts/diagnostic.ts";
import { Basis } from "./parts/vocabulary.ts";

const CompatDiagnostic = closed(
  {
    ...Diagnostic.properties,
    owners: names("The packages concerned, by name. Empty for the user's settings."),
    combination: optional(text("The known combination that it matches. `hint` is then its remedy.")),
    basis: optional(Basis),
  },
  { title: "CompatDiagnostic", description: "One thing that goes wrong between packages." },
);

const PeerSupport = closed(
  {
    peer: text("Pi, or a host."),
    range: text("The range that the package declares."),
    installed: text("The version that is installed."),
    support: choice(
      ["tested", "allowed-untested", "unsupported"],
      "`tested` where the package's authors name that version, or pin it in devDependencies.",
    ),
  },
  { title: "PeerSupport", description: "How a package stands to one installed peer." },
);

const CheckedPackage = closed(
  {
    name: text("Its name."),
    version: optional(text("Its version.")),
    folder: text("Where it is."),
    origin: choice(
      ["given", "parent-only", "user", "project"],
      "Named on the command line, named with -e, or found in that scope's settings.",
    ),
    loads: choice(["yes", "no"], "Whether Pi started with it, in some order."),
    roles: names("The roles that a host lists under its name."),
    peers: list(PeerSupport, "Its peers that are installed."),
  },
  { title: "CheckedPackage", description: "One package of the combination." },
);

export default closed(
  {
    version: formatVersion(1),
    versions: closed({ node: text("Node."), pi: text("Pi.") }, { description: "What it ran on." }),
    packages: list(CheckedPackage, "In load order."),
    diagnostics: list(CompatDiagnostic, "Grouped by owner."),
    summary: closed(
      { packages: count("How many packages were checked."), ...diagnosticCounts },
      { description: "Counts." },
    ),
  },
  {
    title: "CompatReport",
    description: "What `rolecall compat --format json` prints.",
    examples: [
      {
        version: 1,
        versions: { node: "22.22.3", pi: "1.10.0" },
        packages: [
          { name: "my-roles", folder: "/roles", origin: "given", loads: "yes", roles: ["scout"], peers: [] },
        ],
        diagnostics: [],
        summary: { packages: 1, errors: 0, warnings: 0, infos: 0 },
      },
    ],
  },
);
