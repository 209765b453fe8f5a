import { isDeepStrictEqual } from "node:util";
import type { ExpectedFileError } from "../../../../spec/generated/case-file.ts";
import type { StrictCatalog, StrictRoleFacts } from "../../../../spec/generated/operations.ts";
import type { CaseRun, Judges } from "../../case-run.ts";
import { allOf, anyOf, fails, holdsIf, type Judgement, unknown } from "../../judgement.ts";
import { judgeWords, quoted } from "./texts.ts";

/** Nothing can be said of the Roles of a catalog that did not load. */
function ofCatalog(run: CaseRun, judge: (catalog: StrictCatalog) => Judgement[]): Judgement {
  const catalog = run.latest("loadRoleCatalog");
  return catalog.unavailable ? fails(`There is no catalog: ${catalog.unavailable}`) : allOf(judge(catalog));
}

function judgeRole(role: StrictRoleFacts, expected: StrictRoleFacts): Judgement {
  const fields = Object.keys(expected) as (keyof StrictRoleFacts)[];
  return allOf(
    fields.map((field) =>
      role[field] === undefined
        ? unknown(`The host does not show a Role's ${field}.`)
        : holdsIf(
            isDeepStrictEqual(role[field], expected[field]),
            `"${role.name}" has the ${field} ${JSON.stringify(role[field])}; expected ${JSON.stringify(expected[field])}.`,
          ),
    ),
  );
}

// Only what follows the file's name counts, as the path could hold any word.
function judgeFileError(errors: string[], { file, mentions }: ExpectedFileError): Judgement {
  const causes = errors.flatMap((message) => {
    const at = message.indexOf(file);
    return at === -1 ? [] : [message.slice(at + file.length)];
  });
  if (causes.length === 0) return fails(`No error names ${file}.`);
  return anyOf(causes.map((cause) => judgeWords(`The error about ${file}`, cause, mentions)));
}

export const catalogJudges = {
  catalogHas: (run, expected) =>
    ofCatalog(run, ({ roles }) =>
      expected.map((facts) => {
        const [role, ...namesakes] = roles.filter(({ name }) => name === facts.name);
        if (!role) return fails(`"${facts.name}" is not in the catalog.`);
        return namesakes.length > 0
          ? fails(`"${facts.name}" is in the catalog twice.`)
          : judgeRole(role, facts);
      }),
    ),
  catalogLacks: (run, names) =>
    ofCatalog(run, ({ roles }) =>
      roles.map(({ name }) => holdsIf(!names.includes(name), `"${name}" is in the catalog.`)),
    ),
  catalogOrder: (run, expected) =>
    ofCatalog(run, ({ roles }) => {
      const names = roles.map(({ name }) => name);
      return [holdsIf(isDeepStrictEqual(names, expected), `The catalog holds ${names.join(", ")}.`)];
    }),
  fileErrors: (run, expected) =>
    ofCatalog(run, ({ errors }) => [
      ...expected.map((each) => judgeFileError(errors, each)),
      ...errors.map((message) =>
        holdsIf(
          expected.some(({ file }) => message.includes(file)),
          `The host complains: ${quoted(message)}`,
        ),
      ),
    ]),
  catalogUnavailable(run, words) {
    const { unavailable } = run.latest("loadRoleCatalog");
    if (!unavailable) return fails("The catalog loads.");
    return judgeWords("The reason", run.target.scratch.abbreviate(unavailable), words);
  },
  foundRole(run, expected) {
    const { role, error } = run.latest("findRole");
    return role ? judgeRole(role, expected) : fails(`findRole threw: ${error}`);
  },
  findRoleThrows(run, words) {
    const { error } = run.latest("findRole");
    if (error === undefined) return fails("findRole did not throw.");
    return judgeWords("The error", run.target.scratch.abbreviate(error), words);
  },
} satisfies Partial<Judges>;
