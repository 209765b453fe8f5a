import type { GivenKeys, GivenRole } from "../../../spec/generated/case-file.ts";
import type { OtherLimit, RoleStyle } from "../../../spec/generated/host-description.ts";
import { spelt, templateOf } from "../../base/descriptions/role-style.ts";
import { withFiller } from "./scripted-children.ts";

type Saving = NonNullable<GivenRole["saved"]>;

export const usualDescription = "Reads logs";
export const usualPrompt = "Read the logs.";
export const usualTools = ["read"];

const crlf = (text: string): string => text.replaceAll("\n", "\r\n");

/** Hosts differ in what they refuse, so a case that needs a refused file tries each of these. */
export const damages: GivenRole["fault"][] = [
  { saved: "bom" },
  { lines: "description: [Reads logs" },
  { omit: ["description"] },
];

const savings: Record<Exclude<Saving, "damaged">, (text: string) => string | Buffer> = {
  crlf,
  "crlf-body": (text) => text.replace(/(?<=\n---\n)[\s\S]*/, crlf),
  cr: (text) => text.replaceAll("\n", "\r"),
  bom: (text) => `\ufeff${text}`,
  utf16: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  latin1: (text) => Buffer.from(text, "latin1"),
  "no-final-newline": (text) => text.trimEnd(),
  "padded-fences": (text) => text.replace(/^---$/gm, "--- "),
};

/** Frontmatter as its keys, each with its own lines. */
export function entriesOf(frontmatter: string): [key: string, lines: string][] {
  return frontmatter.split(/\n(?=["']?\w[\w-]*["']? ?:)/).flatMap((lines): [string, string][] => {
    const key = /^["']?(\w[\w-]*)["']? ?:/.exec(lines)?.[1];
    return key ? [[key, lines.trimEnd()]] : [];
  });
}

export function toolsKeyOf(style: RoleStyle): string {
  return /^([\w-]+):.*\{tools\}/m.exec(templateOf(style))?.[1] ?? "tools";
}

/** A case's role as a file in the host's dialect. */
export function roleFileContent(role: GivenRole, style: RoleStyle): string | Buffer {
  const text = role.text === undefined ? fromTemplate(role, style) : adapted(role.text, style);
  return role.saved && role.saved !== "damaged" ? savings[role.saved](text) : text;
}

/** The file as a report shows it. */
export function shownContent(content: string | Buffer, saved: Saving | undefined): string {
  if (typeof content === "string") return content;
  return saved === "latin1"
    ? `(Latin-1)\n${content.toString("latin1")}`
    : `(UTF-16)\n${content.toString("utf16le")}`;
}

function partsOf(style: RoleStyle): { entries: [string, string][]; body: string } {
  const [, frontmatter = "", body = ""] = /^---\n([\s\S]*?)\n---\n([\s\S]*)/.exec(templateOf(style)) ?? [];
  return { entries: entriesOf(frontmatter), body };
}

const withHostsKey = (text: string, style: RoleStyle): string =>
  text.replace(/\btools(?=["']? ?:)/g, () => toolsKeyOf(style));

/** What a role that should have only these tools can be denied. A switch takes away all of its tools or none. */
export function withheldBy({ line, withholds }: OtherLimit, allowed: string[]): string[] {
  const withheld = withholds.filter((tool) => !allowed.includes(tool));
  return line.includes("{value}") || withheld.length === withholds.length ? withheld : [];
}

function keyLinesOf({ keys = {}, tools = usualTools, omit }: GivenRole, style: RoleStyle): string[] {
  const { otherLimit } = style;
  const lines = new Map<string, unknown>(
    Object.entries(keys).map(([key, value]) => [
      style.keys?.[key as keyof GivenKeys] ?? `${key}: {value}`,
      value,
    ]),
  );
  const withheld = otherLimit && !omit?.includes("tools") ? withheldBy(otherLimit, tools) : [];
  // The limit may be the very list of denied tools that the case sets.
  if (otherLimit && withheld.length > 0)
    lines.set(otherLimit.line, [...new Set([lines.get(otherLimit.line) ?? [], withheld].flat())]);
  return [...lines].map(([line, value]) => spelt(line, "{value}", value, style));
}

function fromTemplate(role: GivenRole, style: RoleStyle): string {
  const { entries, body } = partsOf(style);
  const keyLines = keyLinesOf(role, style);
  const own = [...keyLines, ...(role.lines ? [withHostsKey(role.lines.replace(/\n$/, ""), style)] : [])];
  // A key that the case sets is never written twice.
  const replaced = entriesOf(own.join("\n")).map(([key]) => key);
  const values = {
    "{name}": role.name,
    "{description}": role.description ?? usualDescription,
    "{tools}": role.tools ?? usualTools,
  };
  const omitted = [...(role.omit ?? []), ...(style.otherLimit ? ["tools"] : [])];
  const usual = entries
    .filter(([key, line]) => !replaced.includes(key) && !omitted.some((part) => line.includes(`{${part}}`)))
    .map(([, line]) =>
      Object.entries(values).reduce((text, [place, value]) => spelt(text, place, value, style), line),
    );
  const prompt = withFiller(role.prompt ?? usualPrompt);
  return `---\n${[...usual, ...own].join("\n")}\n---\n${spelt(body, "{prompt}", prompt, style)}`;
}

/** A whole file gets what this host asks of every role, so that only the case's fault is wrong with it. */
function adapted(text: string, style: RoleStyle): string {
  const lines = partsOf(style).entries.map(([, line]) => line);
  const extras = lines.filter((line) => !/\{(description|tools|name)\}/.test(line));
  const nameLine = lines.find((line) => line.includes("{name}"));
  const inStyle = text
    .replace(/^name: (.*)\n/m, (_, name) => (nameLine ? `${spelt(nameLine, "{name}", name, style)}\n` : ""))
    .replace(/^description: .*$/m, (line) => [line, ...extras].join("\n"))
    .replace(/^tools: (\w+(?:, \w+)*)$/m, (_, list) =>
      spelt("tools: {tools}", "{tools}", list.split(", "), style),
    );
  return withHostsKey(inStyle, style);
}
