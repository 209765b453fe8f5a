import type { TextEdit } from "../../../../spec/generated/check-report.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import type { KeyOnHost } from "../file-on-host.ts";
import { oneLine } from "../meaning.ts";
import { type Entry, valueSpan } from "../outline.ts";
import { plainRewrites } from "../rewrite.ts";
import { readAs } from "./value-misread.ts";

/** What is left of a block where the host reads none of it. That is value-misread. */
const bareBlockMark = /^[|>][-+\d]*(\s+#.*)?$|^$/;

export function descriptionAltered(onHost: KeyOnHost): Finding | undefined {
  const { entry, rule, value, reader, context } = onHost;
  if (entry.key !== "description" || rule?.type !== "text" || value?.meant === undefined) return undefined;
  const { meant, read } = value;
  if (typeof read !== "string" || bareBlockMark.test(read) || oneLine(read) === oneLine(meant))
    return undefined;
  const isOwedByPack = context.isInPack && reader.host.profiles.includes("role-packs");
  return {
    code: "description-altered",
    key: entry.key,
    ...valueSpan(entry),
    ...alteration(entry, read, meant, plainRewrites(entry, onHost)),
    ...(isOwedByPack && { severity: "error" }),
  };
}

function alteration(
  entry: Entry,
  read: string,
  meant: string,
  repairs: TextEdit[],
): Pick<Finding, "cause"> & Partial<Finding> {
  const hash = entry.inline.search(/(?<=\s)#/);
  if (!oneLine(meant).startsWith(oneLine(read))) {
    const cause = "The description uses YAML's quotes, escapes or marks.";
    const isWhole = oneLine(read).includes(oneLine(meant));
    return { cause, effect: readAs(read), repairs, ...(isWhole && { severity: "info" }) };
  }
  const effect = `cut it after ${quoted(read.slice(-30))}`;
  if (hash < 0 || read.length > hash)
    return { cause: "The description goes on below its first line.", effect, repairs };
  return {
    start: entry.inlineStart + hash,
    cause: 'In YAML, " #" starts a comment.',
    effect,
    hint: "Put the description in quotes, or the comment on a line of its own.",
    // "# " may well be a comment.
    repairs: /^#\S/.test(entry.inline.slice(hash)) ? repairs : [],
  };
}
