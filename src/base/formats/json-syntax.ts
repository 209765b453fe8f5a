import { type ParseError, printParseErrorCode } from "jsonc-parser";

export interface SyntaxFault {
  start: number;
  end: number;
  /** A phrase, such as "a trailing comma". */
  problem: string;
}

/** By how the text at the parser's error starts. */
const strayText: [start: RegExp, problem: string][] = [
  [/^(\/[/*]|#)/, "a comment"],
  [/^```/, "a Markdown code fence"],
  [/^[“”„‘’]/, "curly quotes in place of straight ones"],
  [/^'/, "single quotes in place of double ones"],
  [/^(<{7}|={7}|>{7})/, "a merge conflict marker"],
  [/^[A-Za-z_$][\w$]*[ \t]*:/, "a key without quotes"],
];

const loneBackslash = "a lone backslash in a string; write a Windows path with / or \\\\";

const byParserCode: Record<string, string> = {
  InvalidEscapeCharacter: loneBackslash,
  InvalidUnicode: loneBackslash,
  InvalidCharacter: "a tab or another control character inside a string",
  UnexpectedEndOfString: "a string that does not end on its line",
  CommaExpected: "a missing comma",
  InvalidSymbol: "text that is no JSON value",
  EndOfFileExpected: "more text after the value",
};

/** Names what a person did, where the parser only says what it expected. */
export function syntaxFault(text: string, { error, offset, length }: ParseError): SyntaxFault {
  const before = text.slice(0, offset).trimEnd();
  const rest = text.slice(offset, offset + 200);
  if (before.endsWith(",") && /^[}\]]/.test(rest))
    return { start: before.length - 1, end: before.length, problem: "a trailing comma" };
  const code = printParseErrorCode(error);
  const problem =
    strayText.find(([start]) => start.test(rest))?.[1] ??
    invisibleCharacter(rest) ??
    (rest === "" ? "it ends too early" : byParserCode[code]) ??
    code.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
  return { start: offset, end: offset + length, problem };
}

function invisibleCharacter(text: string): string | undefined {
  const point = /^[\p{Z}\p{Cf}\p{Cc}]/u.exec(text)?.[0].codePointAt(0);
  if (point === undefined) return undefined;
  return `the invisible character U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
}
