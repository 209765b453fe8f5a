// Takes out of a user's data and prompts whatever could be a credential.
import { isMap, isPair, isSeq, parseDocument, visit } from "yaml";
import { isObject } from "../../base/json.ts";

const secretWords =
  /key(?!word|bind|board|map)|token|secret|pass(w|phrase|code|\b)|pwd|cred|auth(?!or\b)|cookie|bearer|jwt|private|session id|signature|salt|cert|licen[sc]e|webhook|\b(pat|pin|otp|dsn|sk|env|environment|headers?|connection|login)\b/;

/** These hold names, under whatever key they stand: a role may be called `auth-reviewer`. */
const ofNames = /^((default|fallback)?(models?|provider)|thinking|\w*tools|skills?|extensions)$/i;

const afterSecretWord =
  /((?:key|token|secret|pass(?:word|wd|phrase)?|pwd|credential|auth(?:orization)?|bearer|basic|cookie)s?["'`*]*(?:=|:? +(?:is +)?|:)["'`]?)(?=[^\s"'`,]{0,200}\d|(?<==["']?))[^\s"'`,]{5,}/gi;

/** As in `API_KEY_PROD = "…"`. After a colon, only a digit tells a value from prose. */
const assigned = /(?<![\w-])(([\w-]{1,60})["']?(?: *= *|: +(?=["'`]?[\w-]{0,200}\d))["'`]?)[^\s"'`,=]{5,}/g;

const afterFlag = /(?<![\w-])(--([\w-]{1,60})["']?,? +["']?)[^\s"',\]\\-][^\s"',\]]*/g;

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

/** As in `["--token", "…"]` or `["Authorization", "…"]`. */
const isSecretFlag = (item: unknown): boolean => /^[-A-Z]/.test(String(item)) && suggestsSecret(String(item));

/** What may be copied of one value, given the keys above it. Undefined for a secret. */
function keptOf(value: unknown, keys: string[]): unknown {
  const key = keys.at(-1) ?? "";
  const secretAt = keys.findLastIndex(
    (each, at) => keys[at - 1] !== "agentOverrides" && suggestsSecret(each),
  );
  const namesAt = keys.findLastIndex((each) => ofNames.test(each));
  const isSecret = secretAt > namesAt;
  if (typeof value === "number")
    return !isSecret || keys.some((each) => /tokens|max|limit|budget/i.test(each)) ? value : undefined;
  if (typeof value !== "string") return value;
  // A switch, a rule, a count and a name stay as they are, or the child would be another one.
  const isCount = /^\d+k?$/.test(value) && /max.?tokens|budget/i.test(key);
  const isName =
    ofNames.test(key) && secretAt === -1 && /^[\w./:, -]*$/.test(value) && !value.includes("://");
  if (isCount || isName || /^(allow|deny|ask|true|false|yes|no|on|off|)$/i.test(value)) return value;
  const isPlace = /^env(ironment)?$/.test(key) && keys.length === 1 && /^[a-z]+$/.test(value);
  return isSecret && !isPlace ? undefined : redacted(value);
}

/** JSON data without the texts and numbers at or below a key that suggests a secret. Other texts go through `change`. */
export function withoutSecrets(
  value: unknown,
  change: (text: string) => string,
  keys: string[] = [],
): unknown {
  if (Array.isArray(value))
    return value
      .map((item, at) =>
        withoutSecrets(item, change, isSecretFlag(value[at - 1]) ? [...keys, "secret"] : keys),
      )
      .filter((item) => item !== undefined);
  if (!isObject(value)) {
    const kept = keptOf(value, keys);
    return typeof kept === "string" ? change(kept) : kept;
  }
  // As in `{ "name": "API_KEY", "value": "…" }`.
  const isNamed = typeof value.name === "string" && suggestsSecret(value.name);
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      const kept = withoutSecrets(inner, change, [...keys, isNamed && key === "value" ? "secret" : key]);
      return kept === undefined ? [] : [[keys.at(-1) === "agentOverrides" ? key : redacted(key), kept]];
    }),
  );
}

/** The same for a role's frontmatter, which keeps its form. Each key is read alone, as the whole need not be YAML. */
export function redactedFrontmatter(block: string): string {
  return block
    .split(/^(?=[^\s#\]}-]|---)|(?<=^\W?--- ?\r?\n)/m)
    .map(redactedEntry)
    .join("");
}

function redactedEntry(text: string): string {
  if (/^(name|alias(es)?):[^#\n]*\s*$/.test(text)) return text;
  const holdsSecret = text.match(/(?<![\w-])[\w-]+(?=["']? *:)/g)?.some(suggestsSecret);
  const document = parseDocument(text);
  if (document.errors.length > 0 || !isMap(document.contents)) {
    const [label, key = ""] = /^["']?([\w-]+)["']? *:/.exec(text) ?? [];
    if (suggestsSecret(key)) return `${label} redacted${endOf(text)}`;
    return redacted(holdsSecret ? text.replace(/^([ \t]+[^:\n]*: ).+/gm, "$1redacted") : text);
  }

  const withoutComments = (gap: string): string =>
    gap.replace(/#.*/g, (comment) => (holdsSecret ? "#" : redacted(comment)));
  let [copy, at] = ["", 0];
  visit(document, {
    Scalar(place, { value, range, type }, path) {
      const holder = path.at(-1);
      if (!range || (place === "key" && isPair(holder) && holder.value !== null)) return;
      const isFlagged = isSeq(holder) && isSecretFlag(holder.items[Number(place) - 1]);
      const keys = path.filter(isPair).map((pair) => String(pair.key));
      const kept = keptOf(value, isFlagged ? [...keys, "secret"] : keys);
      const written = text.slice(range[0], range[1]);
      const plain = kept === undefined ? blanked(String(value)) + endOf(written) : redacted(written);
      const changed = type?.startsWith("QUOTE") ? JSON.stringify(kept ?? plain) : plain;
      copy += withoutComments(text.slice(at, range[0])) + (kept === value ? written : changed);
      at = range[1];
    },
  });
  return copy + withoutComments(text.slice(at));
}

const endOf = (text: string): string => text.slice(text.trimEnd().length);

/** `A=b,C=d` keeps its names. */
function blanked(value: string): string {
  const names = value.match(/(?<=^|, ?)[A-Z][A-Z\d_]{0,60}=(?!=|$)/g);
  return names?.map((name) => `${name}redacted`).join(",") ?? "redacted";
}
