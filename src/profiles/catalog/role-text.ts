import type { GivenRole } from "../../../spec/generated/case-file.ts";
import type { RoleStyle } from "../../../spec/generated/host-description.ts";

type Saving = NonNullable<GivenRole["saved"]>;

const crlf = (text: string): string => text.replaceAll("\n", "\r\n");

const savings: Record<Saving, (text: string) => string | Buffer> = {
  crlf,
  "crlf-body": (text) => text.replace(/(?<=\n---\n)[\s\S]*/, crlf),
  cr: (text) => text.replaceAll("\n", "\r"),
  bom: (text) => `\ufeff${text}`,
  utf16: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  latin1: (text) => Buffer.from(text, "latin1"),
  "no-final-newline": (text) => text.trimEnd(),
  "padded-fences": (text) => text.replace(/^---$/gm, "--- "),
};

/** A case's role as a file in the host's dialect. */
export function roleFileContent(role: GivenRole, style: RoleStyle): string | Buffer {
  const text =
    role.text ??
    `---\n${frontmatterLines(role, style).join("\n")}\n---\n${role.prompt ?? "Read the logs."}\n`;
  const inDialect = text.replace(/\btools(?=["']? ?:)/g, () => style.toolsKey ?? "tools");
  return role.saved ? savings[role.saved](inDialect) : inDialect;
}

/** The file as a report shows it. */
export function shownContent(content: string | Buffer, saved: Saving | undefined): string {
  if (typeof content === "string") return content;
  return saved === "latin1"
    ? `(Latin-1)\n${content.toString("latin1")}`
    : `(UTF-16)\n${content.toString("utf16le")}`;
}

function frontmatterLines(role: GivenRole, style: RoleStyle): string[] {
  const tools = role.tools ?? ["read"];
  const values = {
    name: role.name,
    description: role.description ?? "Reads logs",
    tools: style.toolsForm === "yaml-list" ? `[${tools.join(", ")}]` : tools.join(", "),
  };
  const isReplaced = (key: string): boolean =>
    role.omit?.some((omitted) => omitted === key) ||
    new RegExp(`^["']?${key}["']? ?:`, "m").test(role.lines ?? "");
  const usual = Object.entries(values).flatMap(([key, value]) =>
    isReplaced(key) ? [] : [`${key}: ${value}`],
  );
  return [...usual, ...(style.extraLines ?? []), ...(role.lines ? [role.lines.replace(/\n$/, "")] : [])];
}
