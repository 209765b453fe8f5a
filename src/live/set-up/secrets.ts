// Takes out of a user's data and prompts whatever could be a credential.
import { isObject } from "../../base/json.ts";

const secretWords =
  /key(?!word|bind|board|map)|token|secret|pass(w|phrase|code|\b)|pwd|cred|auth(?!or\b)|cookie|bearer|jwt|private|session id|signature|salt|cert|licen[sc]e|webhook|\b(pat|pin|otp|dsn|sk|env|environment|headers?|connection|login)\b/;

/** These hold names, under whatever key they stand: a role may be called `auth-reviewer`. */
const ofNames = /^((default|fallback)?(models?|provider)|thinking|\w*tools|skills|extensions)$/i;

const afterSecretWord =
  /((?:key|token|secret|pass(?:word|wd|phrase)?|pwd|credential|auth(?:orization)?|bearer|basic|cookie)s?["'`*]*(?:=|:? +(?:is +)?|:)["'`]?)(?=[^\s"'`,]{0,200}\d|(?<==["']?))[^\s"'`,]{5,}/gi;

/** A long run of letters and digits, which no name of a tool or a model has. */
const randomRun = /(?<![a-z\d/])(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])[a-z\d]{20,}/gi;

/** Of a key, a flag or a file. */
export function suggestsSecret(name: string): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, " ");
  return secretWords.test(words.toLowerCase());
}

/** No network is reached, so an address needs no more than its server. */
export function redacted(text: string): string {
  return text
    .replace(/\b(?!file:)([a-z][a-z+]{1,20}:\/\/)(?:[^\s/]*@)?([\w.:-]*)[^\s"'`)\]>]*/gi, "$1$2")
    .replace(afterSecretWord, "$1redacted")
    .replace(randomRun, "redacted");
}

/** The same for a role's frontmatter, where a block such as `env` holds its secrets under any names. */
export function redactedFrontmatter(block: string): string {
  return redacted(block).replace(/^( *)(env|headers):.*(\r?\n\1[ \t].*)*/gim, (whole) =>
    whole.replace(/(?<=[\w"']\s?[:=] ?)[^\s{}[\],:]+(?=[ \t]*([,}\]]|$))/gm, "redacted"),
  );
}

/** JSON data without the texts and numbers at or below a key that suggests a secret. Other texts go through `change`. */
export function withoutSecrets(value: unknown, change: (text: string) => string, isSecret = false): unknown {
  if (typeof value === "string") return isSecret ? undefined : change(redacted(value));
  if (typeof value === "number") return isSecret ? undefined : value;
  if (Array.isArray(value)) {
    // As in `["--token", "…"]` or `["Authorization", "…"]`.
    const isFlag = (item: unknown): boolean => /^[-A-Z]/.test(String(item)) && suggestsSecret(String(item));
    return value
      .map((item, index) => withoutSecrets(item, change, isSecret || isFlag(value[index - 1])))
      .filter((item) => item !== undefined);
  }
  if (!isObject(value)) return value;
  // As in `{ "name": "API_KEY", "value": "…" }`.
  const isPair = typeof value.name === "string" && suggestsSecret(value.name);
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      const isCount = typeof inner === "number" && /tokens|max|limit|budget/i.test(key);
      const isRule = /^(allow|deny|ask)$/.test(String(inner));
      const own = !ofNames.test(key) && (isSecret || suggestsSecret(key) || (isPair && key === "value"));
      const kept = isCount || isRule ? inner : withoutSecrets(inner, change, own);
      return kept === undefined ? [] : [[redacted(key), kept]];
    }),
  );
}
