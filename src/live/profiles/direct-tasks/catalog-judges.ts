import { isDeepStrictEqual } from "node:util";
import type { ExpectedFileError } from "../../../../spec/generated/case-file.ts";
import type { StrictCatalog, StrictRoleFacts } from "../../../../spec/generated/operations.ts";
import { judgeExplanation } from "../catalog/judge-explanation.ts";
import { judgeWording } from "../judge-wording.ts";
import { allOf, anyOf, fails, failsWith, holdsIf, type Judgement, unknown } from "../judgement.ts";
import type { Judges, Seen } from "../seen.ts";
import { filledRequest } from "./requests.ts";
import { judgeWords, quoted } from "./texts.ts";

/** Nothing can be said of the Roles of a catalog that did not load. */
function ofCatalog(seen: Seen, judge: (catalog: StrictCatalog) => Judgement[]): Judgement {
  const catalog = seen.latest("loadRoleCatalog");
  return catalog.unavailable ? fails(`There is no catalog: ${catalog.unavailable}`) : allOf(judge(catalog));
}

/** A bad config must block delegation. Whether it also takes the catalog away is the host's choice. */
function ofConfigError(seen: Seen, judge: (reason: string) => Judgement): Judgement {
  const { unavailable } = seen.latest("loadRoleCatalog");
  if (unavailable) return judge(unavailable);
  const { accepted, said } = seen.since().need("delegateTask", { request: filledRequest({ task: "Job A" }) });
  return accepted ? fails("The catalog loads, and a task is accepted.") : judge(said);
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
  seen: Seen,
  errors: string[],
  { file, mentions, wordedLike, ...explanation }: ExpectedFileError,
): Judgement {
  const what = `The error about ${file}`;
  const judgements = errorsAbout(errors, file).map((message) =>
    allOf([
      // Only what follows the file's name counts, as the path could hold any word.
      judgeWords(what, message.slice(message.indexOf(file) + file.length), mentions),
      judgeExplanation(what, message, explanation),
      judgeWording(seen, what, message, wordedLike),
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
  catalogHas: (seen, expected) =>
    ofCatalog(seen, ({ roles }) =>
      expected.map((facts) => {
        const [role, ...namesakes] = roles.filter(({ name }) => name === facts.name);
        if (!role) return fails(`"${facts.name}" is not in the catalog.`);
        return namesakes.length > 0
          ? fails(`"${facts.name}" is in the catalog twice.`)
          : judgeRole(role, facts);
      }),
    ),
  catalogLacks: (seen, names) =>
    ofCatalog(seen, ({ roles }) =>
      roles.map(({ name }) => holdsIf(!names.includes(name), `"${name}" is in the catalog.`)),
    ),
  catalogOrder: (seen, expected) =>
    ofCatalog(seen, ({ roles }) => {
      const names = roles.map(({ name }) => name);
      return [holdsIf(isDeepStrictEqual(names, expected), `The catalog holds ${names.join(", ")}.`)];
    }),
  fileErrors: (seen, expected) =>
    ofCatalog(seen, ({ errors }) => [
      ...expected.map((each) => judgeFileError(seen, errors, each)),
      ...errors.map((message) =>
        holdsIf(
          expected.some(({ file }) => message.includes(file)),
          `The host complains: ${quoted(message)}`,
        ),
      ),
    ]),
  errorsDiffer: (seen, groups) =>
    ofCatalog(seen, ({ errors }) => groups.map((files) => judgeReasonsDiffer(errors, files))),
  completeRoles: (seen, names) =>
    ofCatalog(seen, ({ roles }) =>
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
  configExplains: (seen, { wordedLike, ...explanation }) =>
    ofConfigError(seen, (reason) =>
      allOf([
        judgeExplanation("The reason", reason, explanation),
        judgeWording(seen, "The reason", reason, wordedLike),
      ]),
    ),
  catalogUnavailable: (seen, words) =>
    ofConfigError(seen, (reason) => judgeWords("The reason", reason, words)),
  foundRole(seen, expected) {
    const { role, error } = seen.latest("findRole");
    return role ? judgeRole(role, expected) : fails(`findRole threw: ${error}`);
  },
  findRoleThrows(seen, words) {
    const { error } = seen.latest("findRole");
    if (error === undefined) return fails("findRole did not throw.");
    return judgeWords("The error", error, words);
  },
  findRoleExplains(seen, explanation) {
    const { error } = seen.latest("findRole");
    if (error === undefined) return fails("findRole did not throw.");
    return judgeExplanation("The error", error, explanation);
  },
} satisfies Partial<Judges>;
