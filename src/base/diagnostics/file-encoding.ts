import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Finding } from "./finding.ts";
import { wholeFile } from "./finding.ts";
import type { Source } from "./source.ts";

/** Every host reads bytes as UTF-8. This gives that text, and says why it is not what the author wrote. */
export function readAsHosts(bytes: Buffer): Source {
  const text = bytes.toString("utf8");
  const fault = (cause: string, span = wholeFile): Finding => ({
    code: "file-encoding",
    ...span,
    cause,
    hint: "Save it as UTF-8 text.",
  });
  const marked = getBOMEncoding(bytes);
  const decoded = marked?.startsWith("utf-16") ? decodeStrictly(bytes, marked) : undefined;
  // The mark of UTF-32 begins as that of UTF-16 does.
  if (decoded !== undefined && !decoded.includes("\0"))
    return { text, fault: fault("The file is UTF-16."), decoded };
  if (bytes.includes(0))
    return {
      text,
      fault: fault(
        "The file holds NUL bytes, so it is binary, UTF-32, or UTF-16 that is damaged or has no byte order mark.",
      ),
    };
  if (isUtf8(bytes)) return { text };
  const start = text.indexOf("\ufffd");
  return {
    text,
    fault: fault("The file is not valid UTF-8; it may be Latin-1 or Windows-1252.", {
      start,
      end: start + 1,
    }),
  };
}

function decodeStrictly(bytes: Buffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
