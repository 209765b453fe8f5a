import { framing } from "../../spec/profiles/direct-tasks/protocol.ts";

const tagStart = new RegExp(`<(?=/?(?:${framing.tagNames.join("|")})[\\s/>])`, "gi");
const speakerIndent = new RegExp(`^[ \\t]*(?=(?:${framing.speakers.join("|")}):)`, "gm");

/** Puts a backslash before whatever could pass for the harness's own framing, and changes nothing else. */
export function escapeFraming(text: string): string {
  return text.replace(tagStart, "\\<").replace(speakerIndent, "$&\\");
}
