import { dirname } from "node:path";
import { withUnsaved } from "../../base/diagnostics/source.ts";
import { isFolder, pathBelow } from "../../base/files/paths.ts";
import { stemOf } from "../../static/roles/check-role.ts";
import { readRole } from "../../static/roles/dialects/read-role.ts";
import type { Reader } from "../../static/roles/dialects/reader.ts";
import { LimitError } from "../../static/roles/dialects/yaml.ts";
import { walkAsHost } from "../../static/roles/walk.ts";

/** The name that each role file takes on each host, so that a keystroke reads no other file. */
export class NameIndex {
  /** By root, then by host. */
  private readonly listings = new Map<string, Map<Reader, string[]>>();
  /** By file, then by host. Null where the host refuses the file. */
  private readonly names = new Map<string, Map<Reader, string | null>>();
  private readonly unsaved = new Map<string, string>();
  private readonly files = withUnsaved(this.unsaved);
  private readonly watch: (folder: string) => void;

  constructor(watch: (folder: string) => void) {
    this.watch = watch;
  }

  /** An open file's text counts in place of what is saved. Without `text`, the file was closed. */
  setUnsaved(path: string, text?: string): void {
    if (text === undefined) this.unsaved.delete(path);
    else this.unsaved.set(path, text);
    this.names.delete(path);
  }

  covers(path: string): boolean {
    return [...this.listings.keys()].some((root) => pathBelow(root, path) !== undefined);
  }

  /** Without a path, forgets everything. */
  forget(path?: string): void {
    this.listings.clear();
    if (path === undefined) this.names.clear();
    else this.names.delete(path);
  }

  filesNamed(name: string, roots: string[], reader: Reader, isInPack: boolean): string[] {
    return roots.flatMap((root) =>
      this.filesBelow(root, reader).filter((path) => this.nameOf(path, reader, isInPack) === name),
    );
  }

  private filesBelow(root: string, reader: Reader): string[] {
    return remembered(this.listings, root, reader, () => {
      this.watch(isFolder(root) ? root : dirname(root));
      return walkAsHost(root, reader.scan, this.watch);
    });
  }

  private nameOf(path: string, reader: Reader, isInPack: boolean): string | null {
    return remembered(this.names, path, reader, () => {
      const source = this.files.read(path);
      if (source.text === undefined) return null;
      try {
        const { name, refusals } = readRole(source.text, reader, { stem: stemOf(path), isInPack });
        return refusals.length === 0 ? name : null;
      } catch (error) {
        if (error instanceof LimitError) return null;
        throw error;
      }
    });
  }
}

function remembered<Value>(
  memory: Map<string, Map<Reader, Value>>,
  path: string,
  reader: Reader,
  find: () => Value,
): Value {
  const known = memory.get(path)?.get(reader);
  if (known !== undefined) return known;
  const value = find();
  memory.set(path, (memory.get(path) ?? new Map<Reader, Value>()).set(reader, value));
  return value;
}
