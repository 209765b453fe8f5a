import type { Finding } from "../../../base/diagnostics/finding.ts";
import { learntFindings } from "../learnt/findings.ts";
import type { Outline } from "../outline.ts";
import type { KeySubject, Subject } from "../subject.ts";
import { effectOnFile, keySubject } from "../subject.ts";
import { byteOrderMark } from "./byte-order-mark.ts";
import { descriptionAltered } from "./description-altered.ts";
import { duplicateKey } from "./duplicate-key.ts";
import { fileEmpty } from "./file-empty.ts";
import { closingFenceMissing, fenceMalformed, openingFenceMissing } from "./frontmatter-fence.ts";
import { frontmatterMissing } from "./frontmatter-missing.ts";
import { frontmatterNotFirst } from "./frontmatter-not-first.ts";
import { forbiddenExtension, invalidValue } from "./invalid-value.ts";
import { keyForm } from "./key-form.ts";
import { lineEndings } from "./line-endings.ts";
import { listForm } from "./list-form.ts";
import { listMisread } from "./list-misread.ts";
import { nameMismatch } from "./name-mismatch.ts";
import { withRefusals } from "./refused.ts";
import { strayLine } from "./stray-line.ts";
import { toolKeyword } from "./tool-keyword.ts";
import { toolNameCase } from "./tool-name-case.ts";
import { toolsBeyondList } from "./tools-beyond-list.ts";
import { toolsLimitIgnored, unreadLimit, wideningPattern } from "./tools-limit-ignored.ts";
import { unknownKey } from "./unknown-key.ts";
import { unknownReference } from "./unknown-reference.ts";
import { unknownTool } from "./unknown-tool.ts";
import { valueMisread } from "./value-misread.ts";
import { yamlSyntax } from "./yaml-syntax.ts";

/** Why a host sees no frontmatter where a person does. */
const fenceChecks = [byteOrderMark, lineEndings, frontmatterNotFirst, closingFenceMissing];

/** How a key is written. A key has one cause, so the first that finds a fault ends the search. */
const formChecks = [
  keyForm,
  listForm,
  toolsLimitIgnored,
  unknownKey,
  listMisread,
  descriptionAltered,
  valueMisread,
  invalidValue,
];

/** What a key says, once the host reads it as it was meant. */
const contentChecks = [
  toolNameCase,
  toolKeyword,
  unknownTool,
  wideningPattern,
  forbiddenExtension,
  unknownReference,
];

/** The frontmatter as a whole. These pass over a key that has a fault already. */
const roleChecks = [unreadLimit, toolsBeyondList, strayLine, nameMismatch];

/** One file's faults on one host. One that keeps the host from the keys is reported alone: the rest would echo it. */
export function runChecks(
  text: string,
  file: Omit<Subject, "outline">,
  outline: Outline | undefined,
): Finding[] {
  const { reading, reader, context } = file;
  if (reader.learnt) return learntFindings(outline, reading, context.stem, reader.learnt);
  const effect = effectOnFile(reading, reader, context);
  if (!outline)
    return [
      {
        ...(fileEmpty(text) ?? openingFenceMissing(text) ?? frontmatterMissing(reading, context.stem)),
        effect,
      },
    ];
  const subject = { outline, reading, reader, context };
  if (reading.frontmatter && !reading.frontmatter.error) return checkKeys(subject);
  const findings = reading.frontmatter ? yamlSyntax(subject) : checkFences(subject);
  return findings.map((finding) => ({ ...finding, severity: "error", effect }));
}

function checkFences(subject: Subject): Finding[] {
  const findings = fenceChecks.flatMap((check) => check(subject));
  return findings.length > 0 ? findings : [fenceMalformed(subject)];
}

function checkKeys(subject: Subject): Finding[] {
  const duplicates = duplicateKey(subject);
  const { retiredKeys = {} } = subject.reader.refuses;
  const settled = new Set([...duplicates.map(({ key }) => key), ...Object.keys(retiredKeys)]);
  const ofKeys = subject.outline.entries
    .filter(({ key }) => !settled.has(key))
    .flatMap((entry) => checkKey(keySubject(entry, subject)));
  const findings = withRefusals([...duplicates, ...ofKeys], subject);
  const isNew = ({ key }: Finding): boolean =>
    key === undefined || !findings.some((each) => each.key === key);
  return [...findings, ...roleChecks.flatMap((check) => check(subject)).filter(isNew)];
}

function checkKey(subject: KeySubject): Finding[] {
  for (const check of formChecks) {
    const finding = check(subject);
    if (finding) return [finding];
  }
  return contentChecks.flatMap((check) => check(subject));
}
