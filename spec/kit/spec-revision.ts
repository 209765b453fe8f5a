import { closed, formatVersion, map, names } from "../building-blocks.ts";
import { Level } from "./parts/vocabulary.ts";

export default closed(
  {
    version: formatVersion(1),
    requirements: map(Level, "The level of each requirement, by id."),
    cases: names("The ids of the authored and boundary cases."),
  },
  {
    title: "SpecRevision",
    description: "A frozen set of requirements and cases. Its file's name is what `--revision` takes.",
    examples: [
      { version: 1, requirements: { "catalog/host-loads": "MUST" }, cases: ["catalog/host-loads/starts"] },
    ],
  },
);
