// Takes out of a user's data and prompts whatever could be a credential.
import { isObject, mapStrings } from "../../base/json.ts";

const secretWords =
  /key(?!word|bind|board|map)|token|secret|pass(w|phrase|code|\b)|pwd|cred|auth(?!or\b)|cookie|bearer|jwt|private|session id|signature|salt|cert|licen[sc]e|webhook|\b(pat|pin|otp|dsn|sk|env|environment|headers?|connection|login)\b/;

/** These hold names, under whatever key they stand: a role may be called `auth-reviewer`. */
const ofNames = /^((default|fallback)?(models?|provider)|thinking|\w*tools|skills?|extensions)$/i;

/** The keys of these are the names of roles. */
const ofRoles = /^(agentOverrides|agents|roles)$/;

const afterSecretWord =
  /((?:key|token|secret|pass(?:word|wd|phrase)?|pwd|credential|auth(?:orization)?|bearer|basic|cookie)s?["'`*]*(?:=|:? +(?:is +)?|:)["'`]?)(?=[^\s"'`,]{0,200}\d|(?<==["']?))[^\s"'`,]{5,}/gi;

/** As in `API_KEY_PROD = "…"`. After a colon, only a digit tells a value from prose. */
const assigned = /(?<![\w-])(([\w-]{1,60})["']?(?: *= *|: +(?=["'`]?[\w-]{0,200}\d))["'`]?)[^\s"'`,=]{5,}/g;

const afterFlag = /(?<![\w-])(--([\w-]{1,60})["']?,? +["']?)[^\s"',\]-][^\s"',\]]*/g;
const afterListedFlag = /(?<![\w-])(--([\w-]{1,60})["']?\r?\n *- +)(?!["']?--).+/g;

/** A long run of letters and digits, which no name of a tool or a model has. */
const randomRun = /(?<![a-z\d/])(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])[a-z\d]{20,}/gi;

/** Of a key, a flag or a file. */
export function suggestsSecret(name: string): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, " ");
  return secretWords.test(words.toLowerCase());
}

/** No network is reached, so an address needs no more than its server. */
export function redacted(text: string): string {
  const unlessPlain = (whole: string, lead: string, name: string): string =>
    suggestsSecret(name) ? `${lead}redacted` : whole;
  return text
    .replace(/\b(?!file:)([a-z][a-z+]{1,20}:\/\/)(?:[^\s/]*@)?([\w.:-]*)[^\s"'`)\]>]*/gi, "$1$2")
    .replace(afterSecretWord, "$1redacted")
    .replace(assigned, unlessPlain)
    .replace(afterFlag, unlessPlain)
    .replace(randomRun, "redacted");
}

/** A count, a switch or a rule, under whatever key. */
function isSetting(key: string, value: unknown): boolean {
  const isCount = /^\d[\d_.]*[km]?$/i.test(String(value)) && /tokens|max|limit|budget/i.test(key);
  return isCount || /^(allow|deny|ask|true|false)$/.test(String(value));
}

/** Names stay as they are, or the child would be another one. */
const holdsNames = (key: string, value: unknown): boolean =>
  ofNames.test(key) &&
  [value].flat().every((item) => typeof item === "string" && !/[=?{]|:\/\/|:\s/.test(item));

/** The same for a role's frontmatter, which need not be YAML. Its lines keep their keys and their form. */
export function redactedFrontmatter(block: string): string {
  let above: { depth: number; key: string; isText: boolean }[] = [];
  const lines = block.replace(/^([ \t]*(?:- +)?)(.+)/gm, (line, lead: string, rest: string) => {
    if (/^\s*---\s*$/.test(line) || rest.trim() === "") return line;
    // The items of a list may stand at the depth of its key.
    above = above.filter(({ depth }) => depth < lead.length);
    const [label = "", own] = (!above.at(-1)?.isText && /^["']?([\w.-]+)["']?:(?: +|$)/.exec(rest)) || [];
    const value = rest.slice(label.length);
    if (own) above.push({ depth: lead.length, key: own, isText: /^[|>]/.test(value) });
    const key = above.at(-1)?.key ?? "";
    const isSecret = above.some((each) => !ofNames.test(each.key) && suggestsSecret(each.key));
    if (isSetting(key, value) || (!isSecret && holdsNames(key, value))) return line;
    if (above.length === 1 && /^(name|alias(es)?)$/.test(key)) return line;
    return isSecret ? lead + redacted(label) + blanked(value) : redacted(line);
  });
  return lines.replace(afterListedFlag, (whole, lead, flag) =>
    suggestsSecret(flag) ? `${lead}redacted` : whole,
  );
}

/** Without its values, but with the names of a map or of `A=b,C=d`. */
function blanked(value: string): string {
  if (/^([|>][-+\d]*|[{}[\],]*)\s*$/.test(value)) return value;
  if (/^[[{]/.test(value))
    return value
      .replace(
        /(?<=[:[,]\s{0,9})("[^"]*"|'[^']*'|[^\s,{}[\]](?:[^,:{}[\]]|:(?!\s))*)(?=\s*([,}\]]|$))/g,
        "redacted",
      )
      .replace(/\s#.*/, "");
  const names = [...value.matchAll(/(?:^["']?|, ?)([A-Z][A-Z\d_]*)=(?!=|$)/g)].map(
    ([, name]) => `${name}=redacted`,
  );
  return names.join(",") || "redacted";
}

/** JSON data without the texts and numbers at or below a key that suggests a secret. Other texts go through `change`. */
export function withoutSecrets(
  value: unknown,
  change: (text: string) => string,
  isSecret = false,
  under = "",
): unknown {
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
      if (isSetting(key, inner) || holdsNames(key, inner))
        return [[redacted(key), mapStrings(inner, change)]];
      const isRole = ofRoles.test(under) && isObject(inner);
      const isOwn = !isRole && (suggestsSecret(key) || (isPair && key === "value"));
      const kept = withoutSecrets(inner, change, !ofNames.test(key) && (isSecret || isOwn), key);
      return kept === undefined ? [] : [[isRole ? key : redacted(key), kept]];
    }),
  );
}
