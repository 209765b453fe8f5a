import fc from "fast-check";
import type { ExpectedRole, GivenRole } from "../../../../spec/generated/case-file.ts";
import type { ListedRole } from "../../../../spec/generated/operations.ts";
import type { Scenario } from "../../profiles/case-run.ts";
import { type Script, type Topic, topic } from "./topic.ts";

// Few names, so that they meet across layers, and none that a known host has built in.
export const roleName = fc.constantFrom("reader", "finder", "log-2", "constructor");
export const toolNames = ["read", "grep", "find", "ls", "bash", "edit", "write"];

// Plain words only: the contract allows several outcomes for text that YAML would read otherwise.
const description = fc
  .array(fc.constantFrom("logs", "l'erreur", "日本語", "🔎", "a/b", "(all)", "50%", "x-y"), { maxLength: 4 })
  .map((words) => ["Reads", ...words].join(" "));

function roles(places: string[], keys: fc.Arbitrary<Partial<GivenRole>>): fc.Arbitrary<GivenRole[]> {
  const role = fc
    .tuple(roleName, fc.constantFrom(...places), keys)
    .map(([name, place, others]): GivenRole => ({ name, in: place, ...others }));
  return fc.uniqueArray(role, { minLength: 1, maxLength: 8, selector: (each) => `${each.in}/${each.name}` });
}

function listing(fields: (keyof ListedRole & keyof ExpectedRole)[]) {
  return async (given: GivenRole[], begin: Parameters<Script>[0]): Promise<Scenario> => {
    const played = await begin({ roles: given });
    await played.step({ list: {} });
    const listed = played.run.latest("list").roles.map((role) => ({
      name: role.name,
      ...Object.fromEntries(fields.map((field) => [field, role[field]])),
    }));
    const names = [...new Set(given.map(({ name }) => name))];
    return played.end({
      listed,
      absent: names.filter((name) => !listed.some((role) => role.name === name)),
    });
  };
}

const layers = ["user", "project"];
const needs = "catalog/valid-roles-listed/project-role";

const packRoleKeys = fc.oneof(
  { weight: 4, arbitrary: fc.record({ description }) },
  { weight: 1, arbitrary: fc.constant<Partial<GivenRole>>({ omit: ["description"] }) },
  { weight: 1, arbitrary: fc.constant({ lines: "disable-model-invocation: true" }) },
);

export const roleTopics: Topic[] = [
  topic(
    { id: "catalog/project-overrides-user/random-layers", needs },
    roles(layers, fc.record({ description })),
    listing(["description"]),
  ),
  topic(
    { id: "catalog/tool-limit-kept/random-limits", needs },
    roles(layers, fc.record({ tools: fc.uniqueArray(fc.constantFrom(...toolNames), { minLength: 1 }) })),
    listing(["tools"]),
  ),
  topic(
    { id: "role-packs/overrides/random-packs", needs: "role-packs/discovery-request/pack-role-listed" },
    roles(["pack:alpha", "pack:beta", "pack:gamma", ...layers], packRoleKeys),
    listing(["source", "pack", "description"]),
  ),
];
