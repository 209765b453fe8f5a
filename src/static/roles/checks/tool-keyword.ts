import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { isEveryToolWord } from "../dialects/lists.ts";
import type { KeyOnHost } from "../file-on-host.ts";
import { listForms, rewrites } from "../rewrite.ts";
import { nameSpan, saysNoTools, strangeToolNames } from "../tool-names.ts";
import { failureWithoutTool } from "./unknown-tool.ts";

/** A word for every tool or for none, which this host takes for a name. */
export function toolKeyword(onHost: KeyOnHost): Finding[] {
  const { entry, list, outline } = onHost;
  return strangeToolNames(onHost)
    .filter((name) => isEveryToolWord(name) || saysNoTools(list?.names))
    .map((name) => ({
      code: "tool-keyword",
      key: entry.key,
      ...nameSpan(name, entry, outline.text),
      cause: `No tool is named ${quoted(name)}.`,
      ...(isEveryToolWord(name)
        ? { effect: "take it for a name, not for every tool", hint: 'For every tool, remove "tools".' }
        : effectOfNone(onHost)),
    }));
}

function effectOfNone({ entry, outline, reader, reading }: KeyOnHost): Partial<Finding> {
  const failure = failureWithoutTool(reader);
  if (!failure) return { severity: "warning", effect: "take it for a name, which leaves the child no tools" };
  return {
    effect: `${failure} ${quoted(reading.name)}`,
    hint: "For no tools, leave the list empty.",
    repairs: rewrites(entry, outline, listForms([])),
  };
}
