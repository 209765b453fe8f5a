import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { FileOnHost } from "../file-on-host.ts";

export function byteOrderMark({ outline, reader }: FileOnHost): Finding[] {
  if (!outline.text.startsWith("\ufeff") || reader.syntax.toleratesMark) return [];
  return [
    {
      code: "byte-order-mark",
      ...outline.opening,
      cause: "The file starts with an invisible byte order mark (BOM).",
      hint: "Save it as UTF-8 without a BOM.",
      repairs: [{ start: 0, end: 1, text: "" }],
    },
  ];
}
