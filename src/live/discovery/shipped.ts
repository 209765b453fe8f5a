// What a host's own files suggest about its roles. Nothing here counts until a launch has confirmed it.

import { statSync } from "node:fs";
import { basename } from "node:path";
import { globSync } from "tinyglobby";
import type { RoleStyle } from "../../../spec/generated/host-description.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { readText } from "../../base/files/read-text.ts";
import { type JsonObject, parseObject } from "../../base/json.ts";
import { entriesOf } from "../host/role-text.ts";
import { pathWords } from "../ranking/words.ts";

export type ListForm = NonNullable<RoleStyle["toolsForm"]>;

const maxFiles = 400;
const maxFileBytes = 2 ** 21;
const elsewhere = "{node_modules,test,tests,__tests__,fixtures,skills,prompts,chains,plans,specs,adr}";
const code = "**/*.{ts,js,mjs,cjs}";
const frontmatter = /^---\n([\s\S]*?)\n---$/m;

export class Shipped {
  /** The frontmatter of each role that the package ships or shows in its manual, by key. */
  readonly examples: Map<string, string>[] = [];
  /** The file that an example is, where it is one. Whether the host takes that for a role is not known here. */
  readonly files = new Map<Map<string, string>, { path: string; text: string }>();
  readonly roleNames: string[] = [];
  /** The JSON objects that its manual shows. */
  readonly settings: JsonObject[] = [];
  private readonly folder: string;
  private source?: string;

  constructor(folder: string) {
    this.folder = folder;
    for (const [file, text] of this.read("**/*.md")) {
      if (/changelog/i.test(file)) continue;
      if (text.startsWith("---\n")) {
        if (this.add(text, pathWords.ofRoles.test(file.replace(folder, "")))) {
          this.roleNames.push(basename(file, ".md"));
          this.files.set(this.examples.at(-1) as Map<string, string>, { path: file, text });
        }
        continue;
      }
      for (const [, block = ""] of text.matchAll(/^```.*\n([\s\S]*?)^```/gm)) {
        this.add(block, /^name:/m.test(block));
        this.settings.push(...[parseObject(block) ?? []].flat());
      }
    }
  }

  /** The examples' lines for the keys that match, those of the commonest key first. */
  lines(matches: (key: string, line: string) => boolean): [key: string, line: string][] {
    const found = this.examples.flatMap((example) =>
      [...example].filter(([key, line]) => matches(key, line)),
    );
    const times = (wanted: string): number => found.filter(([key]) => key === wanted).length;
    return found.toSorted(([left], [right]) => times(right) - times(left));
  }

  /** The words of its source that match, such as the names of keys. */
  words(pattern: RegExp): string[] {
    this.source ??= this.read(code)
      .map(([, text]) => text)
      .join("\n");
    return [...new Set(this.source.match(new RegExp(`(?<![\\w-])(?:${pattern.source})(?![\\w-])`, "gi")))];
  }

  private add(text: string, isLikely: boolean): boolean {
    const example = new Map(entriesOf(frontmatter.exec(text)?.[1] ?? ""));
    const isRole = [...example.values()].some(namesTools) || (isLikely && example.has("description"));
    if (isRole) this.examples.push(example);
    return isRole;
  }

  private read(pattern: string): [file: string, text: string][] {
    // A host that is one file is all of its own source.
    const files = statSync(this.folder).isDirectory()
      ? globSync(pattern, { cwd: this.folder, absolute: true, deep: 5, ignore: `**/${elsewhere}/**` })
      : [this.folder].filter(() => pattern === code);
    return files
      .sort()
      .slice(0, maxFiles)
      .flatMap((file): [string, string][] => {
        try {
          return statSync(file).size < maxFileBytes ? [[file, readText(file).replaceAll("\r\n", "\n")]] : [];
        } catch {
          // It is only a hint that is lost.
          return [];
        }
      });
  }
}

/** Whether an entry's value is mostly Pi's tools. */
export function namesTools(line: string): boolean {
  const words = line.replace(/^[^:]*:|#.*/g, "").match(/\w[\w/:.-]*/g) ?? [];
  const tools = words.filter((word) => piTools.includes(word));
  return tools.length > 0 && (/^[^:]*tool/i.test(line) || tools.length >= words.length / 2);
}

export function listFormOf(line: string): ListForm {
  if (/^\s*- /m.test(line)) return "block-list";
  if (line.includes("[")) return "yaml-list";
  return /:\s*\w+ \w+/.test(line) && !line.includes(",") ? "spaces" : "comma";
}
