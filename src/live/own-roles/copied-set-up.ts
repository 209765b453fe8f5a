import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Diagnostic } from "../../../spec/generated/test-roles-report.ts";
import {
  isFolder,
  isPresent,
  namesIn,
  type Places,
  pathBelow,
  peekJson,
  realPath,
  resolveTyped,
  selfAndAncestors,
} from "../../base/files/paths.ts";
import { installFolder } from "../../base/installed/install-folder.ts";
import { listedPackages, piSettingsIn, sourceOf, syntaxErrorIn } from "../../base/installed/pi-settings.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import type { Scratch } from "../../rig/scratch.ts";
import { copyTree, link, withoutSecrets } from "./copy-files.ts";
import { diagnostic } from "./judge.ts";

/** Pi's own state, what is copied in another way, and what would start a server. */
const leftOut =
  /^(settings\.json|models\.json|trust\.json|mcp.*\.json|sessions|agent|npm|git|bin|logs?|cache|tmp|worktrees)$/;

/** These would lead out of the scratch home, or name models that have no stand-in. */
const droppedSettings = ["sessionDir", "httpProxy", "npmCommand", "shellCommandPrefix", "enabledModels"];

/** A user's roles, packages, extensions and settings, in a scratch home. */
export class CopiedSetUp {
  readonly diagnostics: Diagnostic[] = [];
  /** The user's settings, with their paths leading to the copies. */
  readonly settings: JsonObject;
  private readonly places: Places;
  private readonly scratch: Scratch;
  /** Each original with its copy, the innermost first. */
  private readonly mirrors: [string, string][];
  private readonly copies = new Map<string, string>();

  constructor(places: Places, scratch: Scratch, hasProject: boolean) {
    this.places = places;
    this.scratch = scratch;
    const project: [string, string][] = hasProject ? [[places.cwd, scratch.cwd]] : [];
    this.mirrors = [[places.agentDir, scratch.agentDir], ...project, [places.home, scratch.home]];
    this.settings = this.copyScope(places.agentDir, scratch.agentDir);
    this.copy(join(places.home, ".agents"));
    if (!hasProject) return;
    const settings = this.copyScope(join(places.cwd, ".pi"), join(scratch.cwd, ".pi"));
    // The parent's model is set once, in the user's file.
    const {
      defaultProvider = this.settings.defaultProvider,
      defaultModel = this.settings.defaultModel,
      ...rest
    } = settings;
    Object.assign(this.settings, { defaultProvider, defaultModel });
    scratch.write(piSettingsIn(join(scratch.cwd, ".pi")), JSON.stringify(rest), "kept");
    for (const name of [".agents", "package.json"]) this.copy(join(places.cwd, name));
  }

  /** Copies a further file or folder of the project or the home, and returns the copy's path. */
  copy(path: string): string | undefined {
    const copy = this.placeOf(path);
    if (copy && !this.mirrors.some(([original]) => original === path)) copyTree(path, copy, "user");
    return copy;
  }

  /** With the manifest through which a host finds it, where it is in a pack. */
  copyRoleFolder(folder: string): void {
    this.copy(folder);
    const manifest = selfAndAncestors(folder)
      .map((each) => join(each, "package.json"))
      .find(isPresent);
    if (manifest) this.copy(manifest);
  }

  /** Undefined for a path outside the home, the project and the packages. */
  placeOf(path: string): string | undefined {
    return moved(path, [...this.copies]) ?? moved(path, this.mirrors);
  }

  /** A text with the user's own paths in place of the copies'. */
  inUsersTerms(text: string): string {
    return [...this.copies, ...this.mirrors].reduce(
      (result, [original, copy]) => result.replaceAll(copy, () => original),
      text,
    );
  }

  /** For an extension that keeps Pi from starting. */
  remove(copy: string): boolean {
    const real = realPath(copy);
    const isOurs = [this.scratch.agentDir, this.scratch.cwd, ...this.copies.values()].some(
      (folder) => pathBelow(folder, real) !== undefined,
    );
    if (isOurs) rmSync(real, { force: true, recursive: true });
    return isOurs;
  }

  private copyScope(base: string, copy: string): JsonObject {
    for (const name of namesIn(base).filter((each) => !leftOut.test(each)))
      copyTree(join(base, name), join(copy, name), "user");
    for (const name of namesIn(join(base, "extensions")))
      this.linkDependencies(join(base, "extensions", name), join(copy, "extensions", name));
    const file = piSettingsIn(base);
    const original = peekJson(file);
    if (!original && isPresent(file)) {
      const message = `It is not a valid JSON object, so Pi uses none of it. ${syntaxErrorIn(file) ?? ""}`;
      this.diagnostics.push(diagnostic("error", "config-invalid", file, message.trim()));
    }
    const settings = Object.fromEntries(
      Object.entries(withoutSecrets(original ?? {}) as JsonObject).filter(
        ([key]) => !droppedSettings.includes(key),
      ),
    );
    const listOf = (key: string): unknown[] => [settings[key] ?? []].flat();
    settings.packages = listOf("packages").flatMap((entry) => this.copyListed(entry, base, copy));
    for (const key of ["extensions", "skills", "prompts"])
      settings[key] = listOf(key).map((entry) =>
        this.copyResource(String(entry), base, key === "extensions"),
      );
    return settings;
  }

  private copyListed(entry: unknown, base: string, copy: string): unknown[] {
    const [source] = sourceOf(entry);
    if (source === undefined) return [];
    const settingsFile = piSettingsIn(base);
    const usual = installFolder(source, base, this.places.home);
    const folder =
      listedPackages(this.places).find((each) => each.source === source && each.settingsFile === settingsFile)
        ?.folder ?? usual;
    if (!isPresent(folder)) {
      const message = `${source} is not installed at ${folder}, so it was left out.`;
      this.diagnostics.push(diagnostic("warning", "package-missing", settingsFile, message));
      return [];
    }
    const isFetched = /^\s*(npm|git|https?|ssh):/.test(source);
    const copied = this.copyPackage(folder, isFetched ? "package" : "user");
    if (!isFetched) return [isObject(entry) ? { ...entry, source: copied } : copied];
    link(copied, installFolder(source, copy, this.scratch.home));
    return [entry];
  }

  private copyResource(entry: string, base: string, isCode: boolean): string {
    const path = resolveTyped(base, entry, this.places.home);
    if (/^[-+!]|\*/.test(entry) || !isPresent(path)) return entry;
    // Skills and prompts are only read.
    if (!isCode || pathBelow(base, path) !== undefined) return this.copy(path) ?? path;
    if (isFolder(path)) return this.copyPackage(path, "user");
    // It may import its neighbours, but a whole project or home is no extension's folder.
    const isAlone = this.mirrors.some(([original]) => pathBelow(dirname(path), original) !== undefined);
    return isAlone
      ? this.copyPackage(path, "user")
      : join(this.copyPackage(dirname(path), "user"), basename(path));
  }

  /** Beside a link to the folder in which Node would find its dependencies. */
  private copyPackage(path: string, owner: "package" | "user"): string {
    const known = this.copies.get(path);
    if (known) return known;
    const holder = join(this.scratch.root, "copies", String(this.copies.size));
    const copy = join(holder, basename(path));
    this.copies.set(path, copy);
    // A package that is the project itself holds the set-up, which is copied apart.
    if (!isFolder(path)) copyTree(path, copy, owner);
    for (const name of namesIn(path).filter((each) => each !== ".pi"))
      copyTree(join(path, name), join(copy, name), owner);
    const dependencies = dependenciesAbove(dirname(realPath(path)));
    if (dependencies) link(dependencies, join(holder, "node_modules"));
    return copy;
  }

  /** An extension that is a link finds its dependencies from where it really is. */
  private linkDependencies(path: string, copy: string): void {
    const dependencies = dependenciesAbove(realPath(path));
    if (dependencies && isPresent(copy))
      link(dependencies, join(isFolder(copy) ? copy : dirname(copy), "node_modules"));
  }
}

function dependenciesAbove(folder: string): string | undefined {
  return selfAndAncestors(folder)
    .map((each) => join(each, "node_modules"))
    .find(isFolder);
}

function moved(path: string, pairs: [string, string][]): string | undefined {
  const [original, copy] = pairs.find(([folder]) => pathBelow(folder, path) !== undefined) ?? [];
  return original && copy && join(copy, pathBelow(original, path) ?? "");
}
