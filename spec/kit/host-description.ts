import { closed, flag, formatVersion, list, names, optional, text } from "../building-blocks.ts";
import { drivingFacts, signature } from "./parts/host-driving.ts";
import { readingFacts } from "./parts/host-reading.ts";
import { Evidence } from "./parts/vocabulary.ts";

const facts = { ...drivingFacts, ...readingFacts };

const HostRelease = closed(
  {
    range: text("The semver range that these facts hold for."),
    evidence: Evidence,
    ...Object.fromEntries(Object.entries(facts).map(([key, schema]) => [key, optional(schema)])),
  },
  {
    title: "HostRelease",
    description: "Facts that differ in some versions. Each replaces the top-level key of its name.",
  },
);

export default closed(
  {
    version: formatVersion(1),
    draft: optional(
      flag("Marks a draft that rolecall wrote. It is refused until its author removes this key."),
    ),
    name: text("The host's name, as `--host` takes it."),
    package: optional(text("The name in the host's package.json, where that differs from `name`.")),
    newest: text("The newest version described.", { pattern: "^\\d+\\.\\d+\\.\\d+" }),
    evidence: Evidence,
    measuredOn: optional(names("The versions that were really run.")),
    signature: optional(signature),
    ...facts,
    releases: optional(list(HostRelease, "Every entry whose range holds the version applies, in order.")),
  },
  {
    title: "HostDescription",
    description: "What one released host really does, and how to drive it.",
    examples: [
      {
        version: 1,
        name: "my-host",
        newest: "1.0.0",
        evidence: "measured",
        profiles: ["catalog"],
        locations: [
          { layer: "user", path: "{agentDir}/agents" },
          { layer: "project", path: "{cwd}/.pi/agents" },
        ],
        list: {
          tool: "list_roles",
          roles: { at: "/details/roles", fields: { name: "/name", source: "/scope", tools: "/tools" } },
          sources: { global: "user" },
        },
      },
    ],
  },
);
