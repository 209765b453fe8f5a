import { artifactLimits } from "../../spec/profiles/artifacts/protocol.ts";

const secrets =
  /\b(?:sk-[\w-]{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|xox[abprs]-[\w-]{10,}|AKIA[0-9A-Z]{16})|(?<=\bBearer )[\w.~+/=-]{20,}/g;

/** A child's output as the parent's model may see it: redacted, unable to close its tag, and bounded. */
export function shownOutput(raw: string): { output: string; outputTruncated: boolean } {
  const output = raw.replace(secrets, "[REDACTED]").replace(/<(?=\/?untrusted-subagent-)/gi, "&lt;");
  if (Buffer.byteLength(output) <= artifactLimits.shownOutputBytes) return { output, outputTruncated: false };
  const mark = `\n[Output truncated from ${Buffer.byteLength(raw)} bytes.]`;
  return {
    output: cutToBytes(output, artifactLimits.shownOutputBytes - mark.length) + mark,
    outputTruncated: true,
  };
}

export function shownError(message: string): string {
  const escaped = message.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return cutToBytes(escaped, artifactLimits.shownErrorBytes);
}

export function tagged(kind: "output" | "error", text: string): string {
  return `<untrusted-subagent-${kind}>\n${text}\n</untrusted-subagent-${kind}>`;
}

/** Never in the middle of a character. */
function cutToBytes(text: string, maxBytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}
