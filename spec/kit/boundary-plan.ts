import Type from "typebox";
import { choice, closed, formatVersion, list, map, names, optional, text } from "../building-blocks.ts";

const EdgeRule = choice(
  ["presence", "enum", "type", "limit", "closed"],
  "What an edge tests: leaving a key out, a listed value, a JSON type, a limit, or an unknown key.",
  { title: "EdgeRule" },
);

const BoundaryTemplate = closed(
  {
    for: choice(["valid", "invalid"], "The schema's verdict on the edges that it takes."),
    keys: optional(
      names("It takes only edges at these keys: the first or last of a path, or a whole JSON pointer."),
    ),
    except: optional(names("It takes no edge at these keys.")),
    rules: optional(list(EdgeRule, "It takes only edges of these rules.")),
    requirement: text("The requirement of its cases."),
    scenario: map(
      Type.Unknown(),
      "A case's `given`, `when` and `then`. A whole value may be `$valid`, `$changed` (the instance at the edge), `$value` (null for a missing key), `$set` or `$remove` (by JSON pointer) or `$omit` (top-level keys). Any text may hold `$key`, `$path` (dotted), `$field` (such as `tasks[0].name`) or `$json`.",
    ),
  },
  {
    title: "BoundaryTemplate",
    description: "How some edges become cases. The first that takes an edge is used.",
  },
);

const BoundarySubject = closed(
  {
    name: text("Goes into the ids: `<requirement>/boundary-<name>-<edge>`.", { pattern: "^[a-z0-9-]+$" }),
    schema: text("The name of a format of a profile."),
    valid: map(Type.Unknown(), "A valid instance. Each edge changes it in one place."),
    except: optional(names("Keys whose edges are left out.")),
    templates: list(BoundaryTemplate, "An edge that none takes has no outcome that the contract fixes."),
  },
  { title: "BoundarySubject", description: "One schema, and how its instances reach a host." },
);

export default closed(
  {
    version: formatVersion(1),
    needs: names("Cases that must pass first."),
    subjects: list(BoundarySubject, "The schemas."),
  },
  {
    title: "BoundaryPlan",
    description: "A file of conformance/boundaries, from which boundary cases are generated.",
    examples: [{ version: 1, needs: ["catalog/valid-roles-listed/user-role"], subjects: [] }],
  },
);
