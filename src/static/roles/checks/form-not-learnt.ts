// On a learnt host, the samples of a file's forms stand for the checks of its syntax.
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { groupBy } from "../../../base/group-by.ts";
import { quoted } from "../../../base/phrases.ts";
import type { Reader } from "../dialects/reader.ts";
import type { FileOnHost } from "../file-on-host.ts";
import { outcomeOf } from "../learnt/outcomes.ts";
import type { Prediction } from "../learnt/predict.ts";
import type { Use } from "../learnt/recognise.ts";
import { meantNames } from "../meaning.ts";
import { valueSpan } from "../outline.ts";
import { listForms, plainRewrites, rewrites } from "../rewrite.ts";
import { inPiSpelling } from "../tool-names.ts";
import { fenceFaults } from "./frontmatter-fence.ts";
import { missingKey } from "./missing-key.ts";

const oncePerPlace = (uses: Use[]): Use[] =>
  [...groupBy(uses, ({ entry, words }) => entry ?? words).values()].map(([first]) => first);

export function formNotLearnt({ unlearnt }: Prediction): Finding[] {
  return oncePerPlace(unlearnt).map(({ words, start, end, entry }) => ({
    code: "form-not-learnt",
    key: entry?.key,
    start,
    end,
    cause: `What the host makes of ${words} was not learnt, so this role's launch and tools are unknown.`,
    hint: '"rolecall test roles" launches the role itself.',
  }));
}

export function effectOfRefusal({ form }: Use, { learnt }: Reader): string {
  if (form && learnt && outcomeOf(form, learnt)?.refused === "every-role") return "launch no role at all";
  if (!form?.isDoubtful) return "not launch it";
  return form.code === "unknown-tool"
    ? "not launch it unless an extension adds that tool"
    : "probably not launch it";
}

export function refusedForms({ refused }: Prediction, onHost: FileOnHost): Finding[] {
  return oncePerPlace(refused).map((use) => {
    const { form, words, start, end, entry } = use;
    const cause = `The role has ${words}.`;
    const [absent = onHost.reader.toolsKey] = Object.keys(form?.sample.values ?? {});
    return {
      ...(form?.code === "missing-key"
        ? missingKey(absent, cause, onHost)
        : {
            code: form?.code ?? "invalid-value",
            key: entry?.key,
            start,
            end,
            cause,
            repairs: plainerForms(use, onHost),
          }),
      severity: form?.isDoubtful ? "warning" : "error",
      effect: effectOfRefusal(use, onHost.reader),
      stopsRole: form?.code === "unknown-tool",
    };
  });
}

/** Edits that write the same in another form. */
export function plainerForms(
  { form, entry }: Pick<Use, "form" | "entry">,
  onHost: FileOnHost,
): Finding["repairs"] {
  const { outline, reader } = onHost;
  if (!entry) return fenceFaults(onHost).find(({ code }) => code === form?.code)?.repairs;
  if (entry.key !== reader.toolsKey)
    return /^(name|description)$/.test(entry.key) ? plainRewrites(entry, onHost) : [];
  const { names, isCertain } = meantNames(entry, outline);
  return isCertain ? rewrites(entry, outline, listForms(inPiSpelling(names, onHost))) : [];
}

export function calledOtherwise(onHost: FileOnHost): Finding[] {
  const { outline, role, reading } = onHost;
  const entry = outline.entries.find(({ key }) => key === "name");
  if (!entry || role.name === reading.name) return [];
  const cause = "The host does not call the role by this name.";
  const finding = { code: "name-mismatch", severity: "warning", key: "name", cause } as const;
  const effect = `launch it as ${quoted(reading.name)}`;
  return [{ ...finding, ...valueSpan(entry), effect, repairs: plainRewrites(entry, onHost) }];
}
