import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";

/** The server watches for itself, because several editors report no changes to files that are not open. */
export class FolderWatcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly onChange: (path: string) => void;

  constructor(onChange: (path: string) => void) {
    this.onChange = onChange;
  }

  /** Watches the folder's own entries, and not those of its subfolders. */
  add(folder: string): void {
    if (this.watchers.has(folder)) return;
    try {
      const watcher = watch(folder, { persistent: false }, (_event, name) =>
        this.onChange(join(folder, name ?? "")),
      );
      this.watchers.set(
        folder,
        watcher.on("error", () => watcher.close()),
      );
    } catch {
      // The folder is absent or cannot be watched. Saving a file still brings the news.
    }
  }

  has(folder: string): boolean {
    return this.watchers.has(folder);
  }

  clear(): void {
    for (const watcher of this.watchers.values()) watcher.close();
    this.watchers.clear();
  }
}
