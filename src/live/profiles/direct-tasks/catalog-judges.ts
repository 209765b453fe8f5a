import { isDeepStrictEqual } from "node:util";
import type { ExpectedFileError } from "../../../../spec/generated/case-file.ts";
import type { StrictCatalog, StrictRoleFacts } from "../../../../spec/generated/operations.ts";
import type { CaseRun, Inspections } from "../case-run.ts";
import { judgeExplanation } from "../catalog/judge-explanation.ts";
import { judgeWording } from "../judge-wording.ts";
import { allOf, anyOf, fails, failsWith, holdsIf, type Judgement, unknown } from "../judgement.ts";
import { filledRequest } from "./requests.ts";
import { TaskWatch } from "./task-watch.ts";
import { judgeWords, quoted } from "./texts.ts";

/** Nothing can be said of the Roles of a catalog that did not load. */
function ofCatalog(run: CaseRun, judge: (catalog: StrictCatalog) => Judgement[]): Judgement {
  const catalog = run.latest("loadRoleCatalog");
  return catalog.unavailable ? fails(`There is no catalog: ${catalog.unavailable}`) : allOf(judge(catalog));
}

/** A bad config must block delegation. Whether it also takes the catalog away is the host's choice. */
async function ofConfigError(run: CaseRun, judge: (reason: string) => Judgement): Promise<Judgement> {
  const { unavailable } = run.latest("loadRoleCatalog");
  if (unavailable) return judge(run.target.scratch.abbreviate(unavailable));
  await run.state(TaskWatch).send(filledRequest({ task: "Job A" }));
  const { accepted, said } = run.latest("delegateTask");
  return accepted
    ? fails("The catalog loads, and a task is accepted.")
    : judge(run.target.scratch.abbreviate(said));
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

const errorsAbout = (errors: string[], file: string): string[] =>
  errors.filter((message) => message.includes(file));

function judgeFileError(
  run: CaseRun,
  errors: string[],
  { file, mentions, wordedLike, ...explanation }: ExpectedFileError,
): Judgement {
  const subject = `The error about ${file}`;
  const judgements = errorsAbout(errors, file).map((message) =>
    allOf([
      // Only what follows the file's name counts, as the path could hold any word.
      judgeWords(subject, message.slice(message.indexOf(file) + file.length), mentions),
      judgeExplanation(subject, message, explanation),
      judgeWording(run, subject, message, wordedLike),
    ]),
  );
  return judgements.length === 0 ? fails(`No error names ${file}.`) : anyOf(judgements);
}

function judgeReasonsDiffer(errors: string[], files: string[]): Judgement {
  const reasons = files.map((file) => errorsAbout(errors, file).join().replaceAll(file, ""));
  return failsWith(
    files.flatMap((file, index) => {
      const first = reasons.indexOf(reasons[index] ?? "");
      return first < index ? [`${files[first]} and ${file} have different faults, and the same error.`] : [];
    }),
  );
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
      ...expected.map((each) =>
        judgeFileError(
          run,
          errors.map((text) => run.target.scratch.abbreviate(text)),
          each,
        ),
      ),
      ...errors.map((message) =>
        holdsIf(
          expected.some(({ file }) => message.includes(file)),
          `The host complains: ${quoted(message)}`,
        ),
      ),
    ]),
  errorsDiffer: (run, groups) =>
    ofCatalog(run, ({ errors }) => groups.map((files) => judgeReasonsDiffer(errors, files))),
  completeRoles: (run, names) =>
    ofCatalog(run, ({ roles }) =>
      names.flatMap((name) => {
        const role = roles.find((each) => each.name === name);
        if (!role) return fails(`"${name}" is not in the catalog.`);
        return (["description", "systemPrompt"] as const).map((field) =>
          role[field] === undefined
            ? unknown(`The host does not show a Role's ${field}.`)
            : holdsIf(role[field].trim() !== "", `"${name}" has a blank ${field}.`),
        );
      }),
    ),
  configExplains: (run, { wordedLike, ...explanation }) =>
    ofConfigError(run, (reason) =>
      allOf([
        judgeExplanation("The reason", reason, explanation),
        judgeWording(run, "The reason", reason, wordedLike),
      ]),
    ),
  catalogUnavailable: (run, words) => ofConfigError(run, (reason) => judgeWords("The reason", reason, words)),
  foundRole(run, expected) {
    const { role, error } = run.latest("findRole");
    return role ? judgeRole(role, expected) : fails(`findRole threw: ${error}`);
  },
  findRoleThrows(run, words) {
    const { error } = run.latest("findRole");
    if (error === undefined) return fails("findRole did not throw.");
    return judgeWords("The error", run.target.scratch.abbreviate(error), words);
  },
  findRoleExplains(run, explanation) {
    const { error } = run.latest("findRole");
    if (error === undefined) return fails("findRole did not throw.");
    return judgeExplanation("The error", run.target.scratch.abbreviate(error), explanation);
  },
} satisfies Partial<Inspections>;
