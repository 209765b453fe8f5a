import type { ExplainedDiagnostic } from "../../../../spec/generated/case-file.ts";
import type { HostDiagnostic, Listing } from "../../../../spec/generated/operations.ts";
import { allOf, anyOf, fails, holds, holdsIf, type Judgement, unknown } from "../judgement.ts";
import { judgeExplanation } from "./judge-explanation.ts";

interface Cause {
  code?: string;
  file?: string;
  mentions?: string[];
  count?: number;
}

export function judgeDiagnostic(
  diagnostics: HostDiagnostic[],
  { code, file, mentions = [], count }: Cause,
): Judgement {
  const aboutFile = diagnostics.filter((each) => file === undefined || namesFile(each, file));
  const what = file === undefined ? "diagnostic" : `diagnostic about ${file}`;
  if (aboutFile.length === 0)
    return fails(file === undefined ? "The host gives no diagnostic." : `No diagnostic names ${file}.`, [
      "diagnostic *",
    ]);

  const worded = aboutFile.filter(({ message }) => mentions.every((word) => message.includes(word)));
  if (worded.length === 0)
    return fails(`No ${what} mentions ${mentions.map((word) => `"${word}"`).join(" and ")}.`, [
      "diagnostic lacks words",
    ]);
  if (count !== undefined && aboutFile.length !== count)
    return fails(`There are ${aboutFile.length} of the ${what}; expected ${count}.`, [
      "diagnostic has another count",
    ]);
  if (code === undefined) return holds;
  if (worded.every((each) => each.code === undefined))
    return unknown("The host's diagnostics show no codes.");
  return holdsIf(
    worded.some((each) => each.code === code),
    `The ${what} has the code ${worded.map((each) => each.code).join(", ")}; expected ${code}.`,
    ["diagnostic has another code"],
  );
}

/** Only the message reaches a reader, so it must hold the file's name itself. */
export function judgeExplained(
  { diagnostics }: Listing,
  { file, names = [], omits, ...fields }: ExplainedDiagnostic,
): Judgement {
  const what = `The diagnostic about ${file ?? fields.code}`;
  const candidates = diagnostics.filter((each) =>
    file === undefined ? (each.code ?? fields.code) === fields.code : namesFile(each, file),
  );
  if (candidates.length === 0) return fails(`There is no diagnostic about ${file ?? fields.code}.`);
  const judgeOne = (diagnostic: HostDiagnostic): Judgement =>
    allOf([
      judgeExplanation(what, diagnostic.message, {
        names: file ? [file, ...names] : names,
        omits,
      }),
      ...(Object.keys(fields) as (keyof typeof fields)[]).map((field) =>
        diagnostic[field] === undefined
          ? unknown(`The host's diagnostics show no ${field}.`)
          : holdsIf(
              diagnostic[field] === fields[field],
              `${what} has the ${field} ${diagnostic[field]}; expected ${fields[field]}.`,
            ),
      ),
    ]);
  return anyOf(candidates.map(judgeOne));
}

function namesFile({ file, message }: HostDiagnostic, name: string): boolean {
  return [file ?? "", message].some((text) =>
    text.split(/[\s/\\"'`:,;()]/).some((word) => word.replace(/\.$/, "") === name),
  );
}
