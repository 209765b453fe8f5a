import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type {
  BoundaryPlan,
  BoundarySubject,
  BoundaryTemplate,
} from "../../../../spec/generated/boundary-plan.ts";
import { type GeneratedFiles, notice } from "../generated-file.ts";
import { assertValid, contractSource, loadSchema, newAjv } from "../load-formats.ts";
import { readValidFiles } from "../read-sources.ts";
import { type Edge, edgesOf } from "./edges.ts";
import { changedAt, fillTemplate, keyOf, pointerOf } from "./fill-template.ts";

interface BoundaryCase {
  id: string;
  requirement: string;
}

/** Case files by path, and the cases that they hold. */
export async function generateBoundaries(
  root: string,
): Promise<{ files: GeneratedFiles; cases: BoundaryCase[] }> {
  const plans = await readValidFiles<BoundaryPlan>(root, "conformance/boundaries/*.yaml", "boundary-plan");
  const files: GeneratedFiles = {};
  const all: BoundaryCase[] = [];
  for (const [source, { needs, subjects }] of plans) {
    const cases = (await Promise.all(subjects.map((subject) => casesOf(root, subject)))).flat();
    const lines = cases.map((each) => JSON.stringify(each)).join(",\n");
    files[`conformance/generated/${basename(source, ".yaml")}.jsonc`] =
      `// ${notice(source)}\n{"version":1,"needs":${JSON.stringify(needs)},"cases":[\n${lines}\n]}\n`;
    all.push(...cases);
  }
  return { files, cases: all };
}

async function casesOf(root: string, subject: BoundarySubject): Promise<BoundaryCase[]> {
  const { name, valid, except = [], templates } = subject;
  const schema = await loadSchema(root, contractSource(root, subject.schema));
  assertValid(schema, valid, `The instance of the boundary subject ${name}`);
  const validate = newAjv().compile(schema);
  return edgesOf(schema, valid).flatMap((edge) => {
    if (isAtAny(edge, except)) return [];
    const changed = changedAt(valid, edge);
    const isValid = validate(changed);
    // Where another rule of the schema decides, the case would not test the rule that it is named for.
    if (isDeepStrictEqual(changed, valid) || isValid !== (edge.isValid ?? isValid)) return [];
    const template = templates.find((each) => takes(each, edge, isValid));
    if (!template) return [];
    const { requirement, scenario } = template;
    const id = `${requirement}/boundary-${slug([name, ...edge.path, edge.name].join("-"))}`;
    return [{ id, requirement, ...fillTemplate(scenario, valid, edge) }];
  });
}

function takes(
  { for: verdict, keys, except, rules }: BoundaryTemplate,
  edge: Edge,
  isValid: boolean,
): boolean {
  return (
    (verdict === "valid") === isValid &&
    (!keys || isAtAny(edge, keys)) &&
    !(except && isAtAny(edge, except)) &&
    (!rules || rules.includes(edge.rule))
  );
}

function isAtAny(edge: Edge, keys: string[]): boolean {
  return [keyOf(edge), String(edge.path[0]), pointerOf(edge.path)].some((name) => keys.includes(name));
}

function slug(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-");
}
