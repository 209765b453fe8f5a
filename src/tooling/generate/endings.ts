// Makes a case of each ending in each place.
import { stringify } from "yaml";
import type { Case, ChildAct, Expectation, Mode } from "../../../spec/generated/case-file.ts";
import { type GeneratedFiles, notice } from "./generated-file.ts";
import { readFiles } from "./read-sources.ts";

interface Table {
  places: Record<
    string,
    { mode: Mode; tasks: ("it" | "other")[]; needs?: string[]; then?: Expectation; only?: string[] }
  >;
  endings: Record<string, { requirement: string; child: ChildAct[]; then?: Expectation }>;
}

const source = "conformance/endings.yaml";
export const endingsFile = "conformance/cases/delegation/endings.yaml";

export function generateEndings(root: string): { files: GeneratedFiles; cases: Case[] } {
  const [[, { places, endings }]] = readFiles<Table>(root, source) as [[string, Table]];
  const cases = Object.entries(endings).flatMap(([ending, { requirement, child, then: expected }]) =>
    Object.entries(places)
      .filter(([, { only }]) => only?.includes(ending) ?? true)
      .map(([place, { mode, tasks, needs, then = expected ?? { noSuccess: true } }]): Case => {
        const answers = then.answers && { ...then.answers, of: [tasks.indexOf("it")] };
        const jobs = tasks.map((task) => ({ role: "reader", ...(task === "it" && { child }) }));
        return {
          id: `${requirement}/${ending}-${place}`,
          requirement,
          only: "live",
          needs,
          uses: [mode],
          given: { roles: [{ name: "reader" }] },
          when: [{ delegate: { mode, jobs, ...(answers && { fetches: true }) } }],
          then: answers ? { answers } : then,
        } as Case;
      }),
  );
  const lines = cases.map(
    (each) =>
      `  - ${stringify(each, { collectionStyle: "flow", lineWidth: 0, aliasDuplicateObjects: false })}`,
  );
  const heading = `# ${notice(source)}\nversion: 3\nneeds: [delegation/answer-arrives/plain]\ncases:\n`;
  return { files: { [endingsFile]: heading + lines.join("") }, cases };
}
