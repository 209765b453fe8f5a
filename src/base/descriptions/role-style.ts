// How a description says that a role is written for its host.
import type { RoleStyle } from "../../../spec/generated/host-description.ts";

const listForms: Record<NonNullable<RoleStyle["toolsForm"]>, (items: string[]) => string> = {
  comma: (items) => items.join(", "),
  spaces: (items) => items.join(" "),
  "yaml-list": (items) => `[${items.join(", ")}]`,
  "block-list": (items) => items.map((item) => `\n  - ${item}`).join(""),
};

export function templateOf({ template, toolsKey = "tools", extraLines = [] }: RoleStyle): string {
  const lines = ["name: {name}", "description: {description}", `${toolsKey}: {tools}`, ...extraLines];
  return template ?? `---\n${lines.join("\n")}\n---\n{prompt}\n`;
}

export function listText(items: string[], { toolsForm = "comma" }: RoleStyle): string {
  return listForms[toolsForm](items);
}

/** Puts a text or a list in place of the placeholder. */
export function spelt(line: string, placeholder: string, value: unknown, style: RoleStyle): string {
  if (line.includes("{items}")) return line.replace("{items}", () => [value].flat().join(", "));
  const text = Array.isArray(value) ? listText(value, style) : String(value);
  return line.replace(text.startsWith("\n") ? ` ${placeholder}` : placeholder, () => text);
}
