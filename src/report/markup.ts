import { escape as escapeHtml } from "html-escaper";
import { printableLines } from "../base/printable.ts";

/** HTML or XML that is ready to print. Anything else that reaches a template is escaped. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Content = Markup | string | number | false | undefined | Content[];

export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + render(values[index])).join(""));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === undefined || content === false) return "";
  // XML has no way to write most control characters, lone surrogates or these two non-characters.
  const text = printableLines(String(content))
    .join("\n")
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  return escapeHtml(text);
}
