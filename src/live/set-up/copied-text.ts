// What is copied of a file that is no code.
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import { parseDocument, stringify } from "yaml";
import { peekText } from "../../base/files/paths.ts";
import { isObject, type JsonObject, mapStrings, parseSavedObject } from "../../base/json.ts";
import { redacted, redactedFrontmatter, suggestsSecret, withoutSecrets } from "./secrets.ts";
import { noLooseExtensions } from "./user-settings.ts";

const neverCopied =
  /^(\.git|\.env(\..*)?|.*\.env|\.npmrc|\.netrc|id_(rsa|dsa|ecdsa|ed25519)|.*\.(pem|key|p12|pfx))$/i;

/** A digit or its length tells it from a word of a text. */
const credential =
  /(api_?key|token|secret|password)["']? {0,9}[:=] {0,9}["']?(?=[\w+/.-]{0,19}\d|[\w+/.-]{16})[\w+/.-]{6}/i;

/** By these, Node and Pi find a package's files. Their keys are names, such as `./auth` or `jsonwebtoken`. */
const manifestKeys = /^(name|version|type|main|module|exports|imports|pi|\w*[dD]ependencies)$/;

/** The settings by which Pi decides what a child gets. */
const ofPi = /^(default(ThinkingLevel|Tools)|modelThinkingLevels|codemode|enableSkillCommands)$/;

/** These are written anew, would lead out of the scratch home, or name models that are not scripted. */
const droppedSettings =
  /^(packages|extensions|skills|prompts|themes|sessionDir|httpProxy|\w+Command|shell\w+|enabledModels|default(Provider|Model))$/;

export const isMarkdown = (file: string): boolean => /\.(md|markdown)$/i.test(file);
export const isData = (file: string): boolean => /\.(jsonc?|ya?ml|toml|txt)$/i.test(file);

/** Its name alone rules it out. An MCP server's file would also start that server. */
export function isLeftBehind(file: string): boolean {
  const name = basename(file);
  return neverCopied.test(name) || (isData(name) && (suggestsSecret(name) || /^\.?mcp/i.test(name)));
}

/** Whether a file in a published package may be one that its user, or the package itself, has put there. */
export function mayBeUsers(file: string): boolean {
  const name = basename(file);
  if (isData(name))
    return isLeftBehind(file) || /config|settings|local/.test(name) || credential.test(peekText(file) ?? "");
  const isPlain = /^(?!licen)\.?[^.]*$|\.(ini|cfg|conf|properties|bak)$/i.test(name);
  return isPlain && suggestsSecret(name) && !peekText(file)?.startsWith("#!");
}

/** Without secrets, and with `change` made to each value that may be a path. Undefined where that cannot be done. */
export function copiedText(
  file: string,
  text: string,
  change: (value: string) => string,
): string | undefined {
  if (isMarkdown(file)) {
    const [block = ""] = /^\s*---[\s\S]*?\n---/.exec(text) ?? [];
    if (!block && suggestsSecret(basename(file))) return undefined;
    return change(redactedFrontmatter(block)) + redacted(text.slice(block.length));
  }
  if (/\.ya?ml$/i.test(file)) {
    const document = parseDocument(text);
    // A broken file stays one, and shows nothing.
    return document.errors.length > 0 ? "[" : stringify(withoutSecrets(document.toJS(), change) ?? null);
  }
  if (/\.jsonc?$/i.test(file)) {
    const errors: ParseError[] = [];
    const value: unknown = parseJsonc(text.replace(/^\ufeff/, ""), errors, { allowTrailingComma: true });
    if (errors.length > 0) return text.trim() && "[";
    const kept = withoutSecrets(value, change) ?? null;
    if (basename(file) === "package.json" && isObject(value) && isObject(kept))
      for (const key of Object.keys(value).filter((each) => manifestKeys.test(each)))
        kept[key] = mapStrings(value[key], redacted);
    // A comment may hold a secret too, so only strict JSON is kept as it is written.
    return isDeepStrictEqual(kept, parseSavedObject(text)) ? text : JSON.stringify(kept, null, 2);
  }
  const keys = text.match(/[\w-]+(?=["']?\s*[:=\]])/g) ?? [];
  const isPlain = /\S\s+\S/.test(text) && redacted(text) === text && !keys.some(suggestsSecret);
  return isData(file) && isPlain ? change(text) : undefined;
}

/** Of one scope's settings, those that decide what a child gets or that a loaded extension names. */
export function copiedSettings(
  all: JsonObject,
  isNamed: (key: string) => boolean,
  change: (value: string) => string,
  home: string,
): JsonObject {
  const needed = Object.entries(all).filter(
    ([key]) => ofPi.test(key) || (isNamed(key) && !droppedSettings.test(key)),
  );
  const builtIns = [all.extensions].flat().filter((each) => /^[-+]builtin:/.test(String(each)));
  return {
    ...(withoutSecrets(Object.fromEntries(needed), change) as JsonObject),
    extensions: [noLooseExtensions, ...builtIns],
    // It is only run, and `~` would be the scratch home.
    ...(typeof all.shellPath === "string" && { shellPath: all.shellPath.replace(/^~/, () => home) }),
  };
}
