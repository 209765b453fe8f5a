import { basename, dirname, join } from "node:path";
import { settingsFileName } from "../../spec/check-constants.ts";
import { nearestSettings, noSettings } from "../base/diagnostics/project-settings.ts";
import { disk } from "../base/diagnostics/source.ts";
import { UsageError } from "../base/errors.ts";
import { isFolder, pathBelow, resolvePlaces, selfAndAncestors } from "../base/files/paths.ts";
import { learntHosts } from "../base/installed/learnt-hosts.ts";
import type { Run } from "../static/check/kind.ts";
import { newRun } from "../static/check/kind.ts";
import { type RoleFolder, roleFolderAt } from "../static/check/role-folder.ts";
import { FolderWatcher } from "./folder-watcher.ts";
import { NameIndex } from "./role/name-index.ts";

/** How `check` would judge the files of one folder. */
export interface FolderFacts {
  run: Run;
  roleFolder: RoleFolder;
  /** Why the project's settings are not in force. */
  settingsProblem?: string;
  /** What `learn` had remembered for its set-up, as JSON. */
  learnt: string;
}

/** Entries that decide which hosts and settings apply to the folders below them. So may a host description. */
const decisiveNames = [settingsFileName, "package.json", "settings.json", ".pi"];

/** Remembers what was read from disk, until the disk changes. */
export class Workspace {
  roots: string[] = [];
  readonly names: NameIndex;
  private readonly folders = new Map<string, Promise<FolderFacts>>();
  private readonly watcher = new FolderWatcher((path) => this.noteChange(path));
  private readonly onStale: () => void;

  constructor(onStale: () => void) {
    this.onStale = onStale;
    this.names = new NameIndex((folder) => this.watcher.add(folder));
  }

  factsOf(file: string): Promise<FolderFacts> {
    const folder = dirname(file);
    const facts = this.folders.get(folder) ?? this.readFacts(folder);
    this.folders.set(folder, facts);
    return facts;
  }

  noteChange(path: string): void {
    // A watcher stays with a folder that was moved or removed, so all of them start anew.
    if (decisiveNames.includes(basename(path)) || /\.ya?ml$/.test(path) || this.watcher.has(path))
      this.forget();
    else if (this.names.covers(path) && (path.endsWith(".md") || isFolder(path))) {
      this.names.forget(path);
      this.onStale();
    }
  }

  /** No watcher sees all of a host's files, nor a store that does not exist yet. */
  async noteLearning(file: string): Promise<void> {
    const facts = await this.folders.get(dirname(file));
    if (facts && facts.learnt !== learntFor(facts.roleFolder)) this.forget();
  }

  forget(): void {
    this.folders.clear();
    this.names.forget();
    this.watcher.clear();
    this.onStale();
  }

  private async readFacts(folder: string): Promise<FolderFacts> {
    const cwd =
      selfAndAncestors(folder).find((each) => this.roots.some((root) => pathBelow(root, each) === "")) ??
      folder;
    const places = resolvePlaces({ cwd });
    this.watcher.add(places.agentDir);
    for (const ancestor of selfAndAncestors(folder)) {
      this.watcher.add(ancestor);
      this.watcher.add(join(ancestor, ".pi"));
    }
    let run: Run = { ...places, settings: noSettings, files: disk, isKindForced: false };
    let settingsProblem: string | undefined;
    try {
      run = await newRun({ ...places, config: nearestSettings(folder) });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      settingsProblem = error.message;
    }
    const roleFolder = roleFolderAt(folder, run);
    return { run, settingsProblem, roleFolder, learnt: learntFor(roleFolder) };
  }
}

function learntFor({ surroundings }: RoleFolder): string {
  return JSON.stringify(learntHosts(surroundings.places));
}
