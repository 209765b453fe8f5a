import type { Finding } from "../../../base/diagnostics/finding.ts";
import { effectOnFile, type FileOnHost, type KeyOnHost, keyOnHost } from "../file-on-host.ts";
import { noFrontmatter } from "../learnt/forms.ts";
import type { Prediction } from "../learnt/predict.ts";
import { statedRole } from "../meant-role.ts";
import type { Outline } from "../outline.ts";
import { descriptionAltered } from "./description-altered.ts";
import { duplicateKey } from "./duplicate-key.ts";
import { fileEmpty } from "./file-empty.ts";
import { calledOtherwise, effectOfRefusal, formNotLearnt, refusedForms } from "./form-not-learnt.ts";
import { fenceFaults, openingFenceMissing } from "./frontmatter-fence.ts";
import { frontmatterMissing } from "./frontmatter-missing.ts";
import { forbiddenExtension, invalidValue } from "./invalid-value.ts";
import { keyForm } from "./key-form.ts";
import { keyOverridden } from "./key-overridden.ts";
import { listForm } from "./list-form.ts";
import { listMisread } from "./list-misread.ts";
import { nameMismatch } from "./name-mismatch.ts";
import { underOverride } from "./overridden.ts";
import { withRefusals } from "./refused.ts";
import { strayLine } from "./stray-line.ts";
import { toolKeyword } from "./tool-keyword.ts";
import { toolNameCase } from "./tool-name-case.ts";
import { toolsDiffer } from "./tools-differ.ts";
import { toolsLimitIgnored, unreadLimit, wideningPattern } from "./tools-limit-ignored.ts";
import { unknownKey } from "./unknown-key.ts";
import { unknownReference } from "./unknown-reference.ts";
import { unknownTool } from "./unknown-tool.ts";
import { valueMisread } from "./value-misread.ts";
import { yamlSyntax } from "./yaml-syntax.ts";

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
  keyOverridden,
];

/** The frontmatter as a whole. These pass over a key that has a fault already. */
const roleChecks = [unreadLimit, strayLine, nameMismatch];

type File = Omit<FileOnHost, "outline" | "role">;

/** One file's faults on one host. One that keeps the host from the keys is reported alone: the rest would echo it. */
export function runChecks(text: string, file: File, outline: Outline | undefined): Finding[] {
  const { reading, reader, context } = file;
  const onHost = outline && { ...file, outline, role: statedRole(outline, context.stem, reader.toolsKey) };
  if (reading.learnt)
    return checkLearnt(reading.learnt, file, onHost).map((finding) => ({
      ...finding,
      effect: finding.effect && `${finding.effect}, as learnt from a sample role`,
    }));
  const effect = effectOnFile(reading, reader, context);
  if (!onHost)
    return [
      {
        ...(fileEmpty(text) ?? openingFenceMissing(text) ?? frontmatterMissing(reading, context.stem)),
        effect,
      },
    ];
  if (reading.frontmatter && !reading.frontmatter.error) return underOverride(onHost, checkKeys);
  const findings = reading.frontmatter ? yamlSyntax(onHost) : fenceFaults(onHost);
  return findings.map((finding) => ({ ...finding, severity: "error", effect }));
}

/** The checks that need no more of a host than which tools its child gets. */
function checkLearnt(
  prediction: Prediction,
  { reading, reader, context }: File,
  whole?: FileOnHost,
): Finding[] {
  const { refused, unlearnt, tools = null, misreadBy, isDoubtful } = prediction;
  if (!whole) {
    const isTried = unlearnt.length === 0 || refused.some(({ form }) => form === noFrontmatter);
    const effect = refused[0]
      ? effectOfRefusal(refused[0], reader)
      : "take the whole file for the prompt of a role";
    return isTried ? [{ ...frontmatterMissing(reading, context.stem), effect }] : formNotLearnt(prediction);
  }
  if (refused.length > 0) return refusedForms(prediction, whole);
  const onHost = { ...whole, reading: { ...reading, tools } };
  const ofKeys = (tools ? onHost.outline.entries : []).flatMap((entry) => {
    const key = keyOnHost(entry, onHost);
    if (!key.rule) return toolsLimitIgnored(key) ?? (unlearnt.length > 0 ? undefined : unknownKey(key)) ?? [];
    return misreadBy ? [] : [...toolNameCase(key), ...unknownTool(key)];
  });
  const findings = [...ofKeys, ...toolsDiffer(onHost, ofKeys), ...calledOtherwise(onHost)];
  // What was not learnt may be just what makes the role work.
  if (unlearnt.length === 0 && !isDoubtful) return findings;
  return [
    ...findings.map((each): Finding => ({ ...each, severity: "warning" })),
    ...formNotLearnt(prediction),
  ];
}

function checkKeys(onHost: FileOnHost): Finding[] {
  const duplicates = duplicateKey(onHost);
  const { retiredKeys = {} } = onHost.reader.refuses;
  const settled = new Set([...duplicates.map(({ key }) => key), ...Object.keys(retiredKeys)]);
  const ofKeys = onHost.outline.entries
    .filter(({ key }) => !settled.has(key))
    .flatMap((entry) => checkKey(keyOnHost(entry, onHost)));
  const findings = withRefusals([...duplicates, ...ofKeys], onHost);
  const isNew = ({ key }: Finding): boolean =>
    key === undefined || !findings.some((each) => each.key === key);
  const causes = [...findings, ...roleChecks.flatMap((check) => check(onHost)).filter(isNew)];
  return [...causes, ...toolsDiffer(onHost, causes)];
}

function checkKey(onHost: KeyOnHost): Finding[] {
  for (const check of formChecks) {
    const finding = check(onHost);
    if (finding) return [finding];
  }
  return contentChecks.flatMap((check) => check(onHost));
}
