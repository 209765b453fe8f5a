import { type CompletionItem, CompletionItemKind, type Position } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { noToolWords, piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { knownTools } from "../../static/roles/dialects/lists.ts";
import type { Reader } from "../../static/roles/dialects/reader.ts";
import { habitsOf } from "../../static/roles/dialects/reader.ts";
import type { RoleContext } from "../../static/roles/file-on-host.ts";
import { keyText } from "./describe.ts";

type Offer = CompletionItem & { newText?: string };

const keyAtStart = /^([\w-]+)\s*:/;

export function completeRole(
  document: TextDocument,
  { line, character }: Position,
  context: RoleContext,
): CompletionItem[] {
  const lines = frontmatterLines(document.getText());
  const current = lines[line];
  if (line === 0 || current === undefined) return [];
  const [before, after] = [current.slice(0, character), current.slice(character)];
  // A model's name holds slashes and dots.
  const word = /^model: /.test(before) ? /(?<= )\S+$/ : /(?<![\w-])\w[\w-]*$/;
  const start = before.length - (word.exec(before)?.[0].length ?? 0);
  const end = before.length + (/^[\w-]*/.exec(after)?.[0].length ?? 0);
  const rest = current.slice(end);

  let offers: Offer[];
  if (start === 0) {
    const written = lines.flatMap((text, index) => (index !== line && keyAtStart.exec(text)?.[1]) || []);
    offers = keyOffers(written, /^\s*:/.test(rest) ? "" : ": ", context);
  } else {
    const first = lines.findLastIndex((text, index) => index <= line && keyAtStart.test(text));
    const next = lines.findIndex((text, index) => index > line && keyAtStart.test(text));
    const others = lines.with(line, current.slice(0, start) + rest).slice(first, next < 0 ? undefined : next);
    const gap = /[:-]$/.test(current.slice(0, start)) ? " " : "";
    offers = valueOffers(keyAtStart.exec(lines[first] ?? "")?.[1] ?? "", context)
      .filter(
        ({ label }) =>
          !others
            .join("\n")
            .split(/[^\w-]+/)
            .slice(1)
            .includes(label),
      )
      .map((offer) => ({ ...offer, newText: gap + offer.label }));
  }
  const range = { start: { line, character: start }, end: { line, character: end } };
  return offers.map(({ newText, ...item }, index) => ({
    ...item,
    // The schema's order: the usual keys and Pi's own tools come first.
    sortText: String(index).padStart(4, "0"),
    textEdit: { range, newText: newText ?? item.label },
  }));
}

/** From the opening fence up to the closing one, which may not be typed yet. */
function frontmatterLines(text: string): string[] {
  if (!/^\ufeff?---/.test(text)) return [];
  const closing = text.search(/(\r\n?|\n)---/);
  return (closing < 0 ? text : text.slice(0, closing)).split(/\r\n?|\n/);
}

function keyOffers(written: string[], separator: string, { readers }: RoleContext): Offer[] {
  const keys = new Set(readers.flatMap(({ keys }) => [...keys.keys()]));
  return [...keys]
    .filter((key) => !written.includes(key))
    .map((key) => ({
      label: key,
      kind: CompletionItemKind.Property,
      detail: hostsWith(readers, (reader) => reader.keys.has(key)),
      documentation: { kind: "markdown", value: keyText(key, readers) },
      newText: key + separator,
    }));
}

function valueOffers(key: string, { readers, settings, surroundings }: RoleContext): Offer[] {
  const extraTools = settings?.extraTools.filter((name) => /^[\w-]+$/.test(name)) ?? [];
  const valuesOn = (reader: Reader): string[] => {
    const { denyKey, deniesHostToolsOnly, understandsNone } = reader.tools;
    const tools = [...knownTools(reader), ...extraTools];
    if (key === (reader.learnt?.toolsKey ?? "tools"))
      return [...tools, ...(understandsNone ? noToolWords : [])];
    if (key === denyKey) return tools.filter((tool) => !(deniesHostToolsOnly && piTools.includes(tool)));
    const rule = reader.keys.get(key);
    if (rule && key === "model")
      return surroundings?.models().map(({ provider, id }) => `${provider}/${id}`) ?? [];
    if (rule && /^skills?$/.test(key))
      return surroundings?.skills(habitsOf(reader).findsSkills ?? "as-pi").names ?? [];
    return rule?.type === "flag" ? ["true", "false"] : (rule?.values?.filter(Boolean) ?? []);
  };
  const offered = new Map(readers.map((reader) => [reader, new Set(valuesOn(reader))]));
  return [...new Set([...offered.values()].flatMap((values) => [...values]))].map((value) => ({
    label: value,
    kind: CompletionItemKind.EnumMember,
    detail: hostsWith(readers, (reader) => offered.get(reader)?.has(value) === true),
  }));
}

/** Says so where only some of the hosts take an item. */
function hostsWith(readers: Reader[], takesIt: (reader: Reader) => boolean): string | undefined {
  const takers = readers.filter(takesIt);
  return takers.length < readers.length ? `only ${takers.map(({ id }) => id).join(", ")}` : undefined;
}
