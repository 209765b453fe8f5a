import Type from "typebox";
import { choice, closed, formatVersion, list, names, optional, text } from "../building-blocks.ts";
import { Feature } from "./areas/delegation.ts";
import { keysOf } from "./areas/index.ts";
import { Way } from "./parts/vocabulary.ts";

const Expectation = closed(
  {
    ...keysOf("expectations"),
    anyOf: optional(
      list(Type.Unsafe({ $ref: "#/definitions/Expectation" }), "The allowed outcomes; one must hold.", {
        minItems: 2,
      }),
    ),
  },
  {
    title: "Expectation",
    description: "What must be true of the latest observations. Every key must hold.",
    minProperties: 1,
  },
);

const steps = keysOf("steps");

const Step = closed(
  { ...steps, then: optional(Expectation) },
  {
    title: "Step",
    description: "One operation, and what must hold after it.",
    minProperties: 1,
    maxProperties: 2,
  },
);

const needs = names("Cases that must pass first. If one does not, this is an `error` that names it.");

const Case = closed(
  {
    id: text("Permanent: the requirement's id, a slash and a readable name.", {
      pattern: "^[a-z-]+/[a-z0-9-]+/[a-z0-9-]+$",
    }),
    requirement: text("The requirement's id."),
    only: optional(
      choice(["live", "adapter"], "The kind of target that the case needs by its nature.", {
        title: "TargetKind",
      }),
    ),
    way: optional(Way),
    referenceOnly: optional(
      text(
        "Why a right host could fail it. It then runs on the reference alone, and is not applicable elsewhere.",
      ),
    ),
    needs: optional(needs),
    uses: optional(
      list(Feature, "What the host must have. Where it lacks one, the case is `not-applicable`."),
    ),
    given: optional(
      closed(keysOf("given"), {
        title: "Given",
        description: "The files and packs that exist before the first step.",
      }),
    ),
    when: list(Type.Union([choice(Object.keys(steps), "A step with no arguments."), Step]), "The steps.", {
      minItems: 1,
    }),
    then: Expectation,
  },
  { title: "Case", description: "One conformance case." },
);

export default closed(
  {
    version: formatVersion(1, 2, 3),
    requirements: optional(
      list(
        closed(
          {
            id: text("A name of your own, a slash and a readable name.", { pattern: "^[a-z-]+/[a-z0-9-]+$" }),
            text: text("What is required."),
          },
          { title: "OwnRequirement", description: "A requirement of your own." },
        ),
        "Requirements that the spec does not have, for these cases.",
      ),
    ),
    needs: optional(needs),
    cases: list(Case, "The cases.", { minItems: 1 }),
  },
  {
    title: "CaseFile",
    description: "Conformance cases on one topic.",
    examples: [
      {
        version: 1,
        cases: [
          {
            id: "catalog/tool-list-read/flow-list",
            requirement: "catalog/tool-list-read",
            given: { roles: [{ name: "reader", fault: { lines: "tools: [ls, read]" } }] },
            when: ["list"],
            then: { listedOrRefused: { name: "reader", tools: ["ls", "read"] } },
          },
        ],
      },
    ],
  },
);
