import { isUtf8 } from "node:buffer";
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
  const wide = wideEncodingOf(bytes);
  if (wide === "utf-32") return { text, fault: fault("The file is UTF-32.") };
  if (wide) return { text, fault: fault("The file is UTF-16."), decoded: decodeStrictly(bytes, wide) };
  if (bytes.includes(0)) return { text, fault: fault("The file is binary: it holds NUL bytes.") };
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

/** Names the cause of a fault, and reads nothing for rolecall itself. A mark shows it, or the NUL bytes of ASCII. */
export function wideEncodingOf(bytes: Buffer): "utf-32" | "utf-16le" | "utf-16be" | undefined {
  const head = bytes.toString("hex", 0, 4);
  if (/^(fffe0000|0000feff|7b000000)/.test(head)) return "utf-32";
  if (/^(fffe|(?!00)..00(?!00)..00)/.test(head)) return "utf-16le";
  return /^(feff|00(?!00)..00(?!00))/.test(head) ? "utf-16be" : undefined;
}

function decodeStrictly(bytes: Buffer, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
