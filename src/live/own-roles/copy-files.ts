// Copies what Pi and a host read, and leaves behind whatever could be a credential.
import {
  constants,
  copyFileSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { codeOf } from "../../base/errors.ts";
import { isFolder, isPresent, namesIn, realPath } from "../../base/files/paths.ts";
import { isObject } from "../../base/json.ts";

const maxDataBytes = 8 * 2 ** 20;
const neverCopied = /^(\.git|\.env(\..*)?|\.npmrc|\.netrc|.*\.(pem|key|p12))$/i;
const codeOrText = /\.(md|markdown|txt|[cm]?[jt]sx?|sh|py|wasm|html|css)$/i;
const secretWord =
  /(api|access|private)[-_]?keys?|^keys?$|token(?!s)|secret|passw|credential|o?auth(?!or\b)|cookie|bearer/i;

/** A copy of JSON data without the texts under a key that suggests a secret, and without passwords in addresses. */
export function withoutSecrets(value: unknown): unknown {
  if (typeof value === "string") return value.replace(/(?<=:\/\/)[^/@\s]*:[^/@\s]*@/g, "");
  if (Array.isArray(value)) return value.map(withoutSecrets);
  if (!isObject(value)) return value;
  const isSecret = ([key, inner]: [string, unknown]): boolean =>
    /^(headers|env)$/.test(key) || (secretWord.test(key) && typeof inner === "string");
  return Object.fromEntries(
    Object.entries(value)
      .filter((entry) => !isSecret(entry))
      .map(([key, inner]) => [key, withoutSecrets(inner)]),
  );
}

export function link(target: string, path: string): void {
  if (isPresent(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, "junction");
}

/**
 * Links are followed, so that nothing can write through one. Only `node_modules` is linked, for its size.
 * A published package is taken whole; of the user's own files, only code, text and data without secrets.
 */
export function copyTree(from: string, to: string, owner: "package" | "user", above: string[] = []): void {
  const name = basename(from);
  const real = realPath(from);
  if (neverCopied.test(name) || above.includes(real)) return;
  if (!isFolder(from)) copyFile(from, to, owner);
  else if (name === "node_modules") link(real, to);
  else
    for (const entry of namesIn(from)) copyTree(join(from, entry), join(to, entry), owner, [...above, real]);
}

function copyFile(from: string, to: string, owner: "package" | "user"): void {
  try {
    const stats = statSync(from);
    if (!stats.isFile() || isPresent(to)) return;
    mkdirSync(dirname(to), { recursive: true });
    if (owner === "package" || codeOrText.test(from) || basename(from) === "package.json") {
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      return;
    }
    if (stats.size > maxDataBytes || !/\.(jsonc?|ya?ml|toml)$/i.test(from) || secretWord.test(basename(from)))
      return;
    const text = readFileSync(from, "utf8");
    const keys = text.match(/[\w-]+(?=["']?\s*[:=])/g) ?? [];
    const mayHoldSecret =
      keys.some((key) => secretWord.test(key) || /^(headers|env)$/.test(key)) || /:\/\/\S*@/.test(text);
    if (!mayHoldSecret) writeFileSync(to, text);
    else if (/\.jsonc?$/i.test(from))
      writeFileSync(to, JSON.stringify(withoutSecrets(parseJsonc(text)) ?? {}));
  } catch (error) {
    // What rolecall cannot read, the host cannot either.
    if (!/^(ENOENT|ELOOP|EACCES|EPERM)$/.test(codeOf(error) ?? "")) throw error;
  }
}
