import { spelt, templateOf } from "../../base/descriptions/role-style.ts";
import type { Reader } from "./dialects/reader.ts";

/** A role that only reads, as the host's description writes one. */
export function roleTemplate({ host: { write: style = {} } }: Reader, name: string): string {
  const values = {
    "{description}": "Say when to use this role",
    "{tools}": ["read", "grep", "find", "ls"],
    "{prompt}": "Say what the role does, and what it reports.",
    "{name}": name,
  };
  return Object.entries(values).reduce(
    (text, [place, value]) => spelt(text, place, value, style),
    // A host that wants a model was given the scripted one.
    templateOf(style).replace(/\brolecall\/[\w-]+/g, "PROVIDER/MODEL"),
  );
}
