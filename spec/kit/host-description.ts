import Type, { type TSchema } from "typebox";
import { closed, flag, formatVersion, list, names, optional, text } from "../building-blocks.ts";
import { drivingFacts, signature } from "./parts/host-driving.ts";
import { readingFacts } from "./parts/host-reading.ts";
import { launchRecipe } from "./parts/launch-driving.ts";
import { Evidence } from "./parts/vocabulary.ts";

const facts = { ...drivingFacts, ...readingFacts };

const release = (needed: (schema: TSchema) => TSchema): TSchema =>
  closed(
    {
      range: text("The semver range that these facts hold for."),
      evidence: Evidence,
      ...Object.fromEntries(Object.entries(facts).map(([key, schema]) => [key, optional(schema)])),
      launch: optional(launchRecipe(needed)),
    },
    {
      title: "HostRelease",
      description: "Facts that differ in some versions. Each replaces the top-level key of its name.",
    },
  );

function description(needed: (schema: TSchema) => TSchema): TSchema {
  return closed(
    {
      version: needed(formatVersion(1, 2, 3)),
      draft: optional(flag("Marks an unchecked draft of format version 1. Such a file is refused.")),
      name: needed(text("The host's name, as `--host` takes it. Default: the package's.")),
      package: optional(text("The name in the host's package.json, where that differs from `name`.")),
      repository: optional(
        Type.Union([Type.String({ minLength: 1 }), Type.Array(Type.String({ minLength: 1 }))], {
          description: "The repository in the host's package.json, as `owner/name`, or each that it has had.",
        }),
      ),
      newest: needed(text("The newest version described.", { pattern: "^\\d+\\.\\d+\\.\\d+" })),
      retired: optional(flag("Its author no longer maintains it. Reports say so.")),
      evidence: needed(Evidence),
      measuredOn: optional(names("The versions that were really run.")),
      signature: optional(signature),
      ...facts,
      profiles: needed(facts.profiles),
      locations: needed(facts.locations),
      launch: optional(launchRecipe(needed)),
      releases: optional(
        list(release(needed), "Every entry whose range holds the version applies, in order."),
      ),
    },
    {
      title: "HostDescription",
      description:
        "What one host really does, and how to drive it. Every key is optional: discovery finds what is left out.",
      examples: [
        {
          version: 3,
          name: "my-host",
          newest: "1.0.0",
          evidence: "measured",
          profiles: ["catalog", "delegation"],
          locations: [
            { layer: "user", path: "{agentDir}/agents" },
            { layer: "project", path: "{cwd}/.pi/agents" },
          ],
          launch: { tool: "delegate", arguments: { role: "{role}", task: "{task}" } },
        },
      ],
    },
  );
}

/** A description once rolecall has filled it in, as the built-in ones are. */
export const complete = description((schema) => schema);

export default description(optional);
