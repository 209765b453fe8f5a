import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { FileOnHost } from "../file-on-host.ts";

/** Places the host's refusal, and adds the key where its value goes without saying. */
export function missingKey(key: string, cause: string, { outline, reader, context }: FileOnHost): Finding {
  const isOtherList = key !== reader.toolsKey && reader.keys.get(key)?.type === "names";
  const value = key === "name" ? context.stem : isOtherList ? "[]" : undefined;
  const at = (key === "name" ? undefined : outline.entries.at(-1)?.end) ?? outline.opening.end;
  const lineEnd = outline.text.startsWith("\r\n", at) ? "\r\n" : "\n";
  const repairs = value === undefined ? [] : [{ start: at, end: at, text: `${lineEnd}${key}: ${value}` }];
  return {
    code: "missing-key",
    key,
    ...outline.opening,
    cause,
    hint: `Add "${key}" to the frontmatter.`,
    repairs,
  };
}
