import {
  constants,
  copyFileSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { globSync } from "tinyglobby";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import { codeOf } from "../../base/errors.ts";
import {
  isFile,
  isFolder,
  isPresent,
  type Places,
  pathBelow,
  peekJson,
  realPath,
  resolveTyped,
  selfAndAncestors,
} from "../../base/files/paths.ts";
import { identify } from "../../base/installed/identity.ts";
import { projectSettingsFile } from "../../base/installed/pi-settings.ts";
import type { JsonObject } from "../../base/json.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { installedFor, neededPackages } from "../../static/packs/dependencies.ts";
import { isRoleFile } from "../../static/packs/role-files.ts";
import { walkMarkdown } from "../../static/roles/walk.ts";
import { lendCompiledHost } from "./compiled-code.ts";
import { copiedSettings, copiedText, isData, isLeftBehind, isMarkdown, mayBeUsers } from "./copied-text.ts";
import type { Member } from "./member.ts";
import { Mirror } from "./mirror.ts";
import { isCode, moduleAt, namedByCode } from "./named-by-code.ts";
import { claimForCopy } from "./stale-copies.ts";
import type { Configured } from "./user-settings.ts";

const maxDataBytes = 8 * 2 ** 20;
const maxMarkdownBytes = 128 * 2 ** 20;
const mostRounds = 8;

const isFetched = (path: string): boolean => /[\\/](node_modules|(agent|\.pi)[\\/]git)[\\/]/.test(path);

/**
 * A user's set-up in a scratch folder. It starts empty, and takes what Pi's resolver loads, what that code names,
 * and what is then opened. Only code is copied as it is.
 */
export class SetUpCopy {
  readonly mirror: Mirror;
  private readonly setup: PiSetup;
  readonly places: Places;
  private readonly hasProject: boolean;
  private readonly taken = new Set<string>();
  /** The folders above those files. */
  private readonly holders = new Set<string>();
  /** The extensions' own code, which names every setting that they might read. */
  private code: Buffer[] = [];
  private readonly opened = new Set<string>();
  private writes = 0;
  private readonly keepers: (() => void)[] = [];

  constructor(setup: PiSetup, places: Places, hasProject = true) {
    this.setup = setup;
    this.places = places;
    this.hasProject = hasProject;
    this.mirror = new Mirror(hasProject ? places : { ...places, cwd: undefined }, setup.scratch);
    setup.notesReads = true;
  }

  /** A second copy, for a Pi that loads the packages of this one. */
  again(setup: PiSetup): SetUpCopy {
    claimForCopy(setup, this.setup);
    const copy = new SetUpCopy(setup, this.places, this.hasProject);
    copy.code = this.code;
    for (const file of this.opened) copy.takeFile(file);
    return copy;
  }

  /** Returns the same package in the copy. */
  takeMember(member: Member): Member {
    const { folder, source, entry, files = [] } = member;
    if (isFetched(folder) && isFolder(folder)) this.takeFetched(folder, true);
    else {
      const siblings = this.filesBeside(folder);
      for (const file of [
        join(folder, "package.json"),
        ...files,
        ...siblings.filter(isMarkdown).filter(isRoleFile),
      ])
        this.takeFile(moduleAt(file) ?? file, siblings);
      if (isFolder(folder)) mkdirSync(this.mirror.prepare(folder), { recursive: true });
    }
    const copy = this.mirror.placeOf(folder);
    if (folder.split(sep).includes("node_modules") && identify(member).builtIn)
      this.keepers.push(lendCompiledHost(this.setup, copy));
    return {
      ...member,
      folder: copy,
      source: this.mirror.placeOf(source),
      entry: entry && { ...entry, source: copy },
    };
  }

  /** Returns the path of its copy. */
  takeFile(file: string, siblings: string[] = []): string {
    const real = realPath(file);
    const isRefused = [file, real].some(isLeftBehind) || isMarkdown(file) !== isMarkdown(real);
    if (!this.taken.has(file) && !isRefused && isPresent(file)) {
      this.note(file);
      if (isCode(real)) this.takeCode(file, siblings);
      else if (isMarkdown(file) || isData(file)) this.takeText(file);
    }
    return this.mirror.placeOf(file);
  }

  /** The Markdown in a folder of roles, with the manifest through which a host finds those of a pack. */
  takeRoles(folder: string): void {
    if (!isFolder(folder)) return;
    for (const file of walkMarkdown(folder))
      if (!/(^|\/)skills\//.test(pathBelow(folder, file) ?? "")) this.takeFile(file);
    this.takeManifestAbove(folder);
  }

  /** The README beside the copy of a file, or one folder up. */
  takeManualOf(copy: string): void {
    const folders = selfAndAncestors(dirname(this.mirror.originalOf(copy) ?? "")).slice(0, 2);
    if (this.has(copy))
      for (const folder of folders.filter((each) => !this.mirror.isRoot(each)))
        this.takeFile(join(folder, "README.md"));
  }

  /** Writes the project's settings, and returns the user's. Neither names a model, which may not be scripted. */
  takeSettings(
    { settings, loose }: Configured,
    members: Member[],
    projectPackages: unknown[] = [],
  ): JsonObject {
    const { agentDir, cwd, home } = this.places;
    const hostKeys = members.flatMap(({ host }) => host?.settingsKeys ?? []);
    const folders = [agentDir, ...(this.hasProject ? [join(cwd, ".pi")] : [])];
    for (const folder of folders)
      for (const name of ["SYSTEM.md", "APPEND_SYSTEM.md"]) this.takeFile(join(folder, name));
    const isNamed = (key: string): boolean =>
      hostKeys.includes(key) || this.code.some((code) => hasWord(code, key));
    const needed = (all: JsonObject = {}): JsonObject =>
      copiedSettings(all, isNamed, (text) => this.changed(text, agentDir), home);
    const project = { ...needed(settings.project), packages: projectPackages };
    this.setup.scratch.write(projectSettingsFile(this.setup.scratch.cwd), JSON.stringify(project), "kept");
    return {
      ...needed(settings.global),
      skills: loose.skills.map((file) => this.takeFile(file)),
      prompts: loose.prompts.map((file) => this.takeFile(file)),
    };
  }

  /** Repeats `work` until it has looked for no more of the user's files. `restart` makes Pi see the new ones. */
  async settled<Result>(
    work: () => Promise<Result>,
    said: (result: Result) => string,
    restart?: () => Promise<void>,
  ): Promise<Result> {
    for (let round = 1; ; round++) {
      const result = await work();
      for (const keep of this.keepers) keep();
      const before = this.writes;
      const named = this.pathsIn(said(result)).map((path) => ({ by: "open", path }));
      for (const { by, path } of round < mostRounds ? [...this.setup.reads, ...named] : [])
        this.takeOpened(path, by);
      if (this.writes === before) return result;
      await restart?.();
    }
  }

  /** A file of the user's that a message names, and that the copy lacks. */
  lackedIn(message: string): string | undefined {
    return this.pathsIn(message)
      .filter((path) => !isPresent(path))
      .flatMap((path) => this.mirror.originalOf(path) ?? [])
      .find(isFile);
  }

  /** A package that fails for want of such a file is not at fault. */
  excused(found: CompatDiagnostic): CompatDiagnostic {
    const needed = /^(package-fails|extension-error)$/.test(found.code) && this.lackedIn(found.message);
    if (!needed) return found;
    const message = `${found.owners.join(" and ") || "A package"} could not be checked: it needs ${needed}, which is not copied, as it may hold a secret.`;
    return { ...found, severity: "warning", code: "package-unchecked", message };
  }

  has(copy: string): boolean {
    return this.taken.has(this.mirror.originalOf(copy) ?? "");
  }

  private pathsIn(text: string): string[] {
    const { root } = this.setup.scratch;
    const rests = text.split(root).slice(1);
    return rests.flatMap((rest) =>
      [/['"`\n]/, /['"`\n]|[.:,]?(?: |$)/].map((end) => root + rest.split(end)[0]),
    );
  }

  private takeOpened(copy: string, by: string): void {
    const path = this.mirror.originalOf(copy);
    const { agentDir, cwd } = this.setup.scratch;
    const isPisOwn = (base: string): boolean =>
      /^((settings|models|trust)\.json$|sessions(\/|$))/.test(pathBelow(base, copy) ?? "");
    if (
      !path ||
      isPisOwn(agentDir) ||
      isPisOwn(join(cwd, ".pi")) ||
      /[\\/](\.git|node_modules)([\\/]|$)/.test(path)
    )
      return;
    if (!isFolder(path)) {
      if (!this.taken.has(path)) this.opened.add(path);
      this.takeFile(path);
      return;
    }
    if (this.mirror.isRoot(path) || basename(path) === ".pi") return;
    if (!isPresent(copy)) {
      mkdirSync(this.mirror.prepare(path), { recursive: true });
      this.writes++;
    }
    // A folder that is there for another file's sake is not opened up by being listed.
    const isListed = /dir$/.test(by) && !this.holders.has(path);
    if (!isListed && !/^(agents|roles)$/.test(basename(path))) return;
    const options = { cwd: path, absolute: true, deep: 3, ignore: ["**/node_modules"] };
    for (const file of globSync(["**/*.md", ...(isListed ? ["*.{json,yaml,yml}"] : [])], options))
      this.takeFile(file);
  }

  /** The code and the texts of the package or the extension's folder. A lone file has none. */
  private filesBeside(path: string): string[] {
    const above = selfAndAncestors(dirname(path))
      .slice(0, 2)
      .filter((each) => !this.mirror.isRoot(each));
    const isOwner = (each: string): boolean => peekJson(join(each, "package.json"))?.pi !== undefined;
    const root = isFolder(path)
      ? path
      : (above.find(isOwner) ?? (/^index\./.test(basename(path)) ? above[0] : undefined));
    const ignore = ["**/{node_modules,test,tests,__tests__}"];
    return root
      ? globSync("**/*.{ts,js,mjs,cjs,sh,py,md}", { cwd: root, absolute: true, deep: 5, ignore })
      : [];
  }

  private takeCode(file: string, siblings: string[]): void {
    const real = realPath(file);
    const text = this.copyAsItIs(file) ? this.readCode(file).toString() : "";
    const { files, packages } = namedByCode(real, text, siblings);
    this.takeManifestAbove(dirname(file));
    for (const each of files) this.takeFile(each, siblings);
    for (const name of new Set(packages)) this.takeDependency(dirname(real), name);
  }

  private takeManifestAbove(folder: string): void {
    const manifest = selfAndAncestors(folder)
      .map((each) => join(each, "package.json"))
      .find(isFile);
    if (manifest) this.takeFile(manifest);
  }

  /** A published package is taken whole, but for the settings that a user may have put into one that Pi loads. */
  private takeFetched(folder: string, isLoaded: boolean): void {
    if (this.taken.has(folder)) return;
    this.note(folder);
    const options = { cwd: folder, absolute: true, followSymbolicLinks: false, ignore: ["**/node_modules"] };
    for (const file of withoutByProducts(globSync("**", options))) {
      const isUsers = isLoaded && mayBeUsers(file);
      // A dependency may be a link to a folder of the user's own.
      const isTaken = isFetched(folder) ? isData(file) || !isLeftBehind(file) : isCode(file);
      if (isUsers || (!isTaken && basename(file) === "package.json")) this.takeFile(file);
      else if (isTaken) {
        this.note(file);
        if (this.copyAsItIs(file) && isLoaded && /(?<!\.d)\.[cm]?[jt]s$/.test(file)) this.readCode(file);
      }
    }
    for (const name of neededPackages({ manifest: peekJson(join(folder, "package.json")) ?? {} }))
      this.takeDependency(folder, name);
  }

  private takeDependency(importer: string, name: string): void {
    const found = installedFor({ folder: importer }, name);
    if (!found) return;
    const [real, folder] = [realPath(found), this.mirror.placeOf(importer)];
    this.takeFetched(real, false);
    if (realPath(installedFor({ folder }, name) ?? folder) !== this.mirror.placeOf(real))
      this.mirror.link(real, join(folder, "node_modules", name));
  }

  private takeText(file: string): void {
    const copy = this.mirror.prepare(file);
    try {
      const stats = statSync(file);
      if (stats.isDirectory()) mkdirSync(copy, { recursive: true });
      if (!stats.isFile() || stats.size > (isMarkdown(file) ? maxMarkdownBytes : maxDataBytes)) return;
      const bytes = readFileSync(file);
      // In UTF-16, every other byte of a secret is zero.
      const encoding = bytes.includes(0) && bytes.length % 2 === 0 ? "utf16le" : "utf8";
      const original = bytes.toString(encoding);
      const text = copiedText(file, original, (value) => this.changed(value, dirname(file)));
      if (text === undefined) return;
      writeFileSync(copy, text === original ? bytes : Buffer.from(text, encoding));
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      // What the host cannot read, it must not be able to read here.
      if (!isPresent(copy)) symlinkSync(join(this.setup.scratch.root, "unreadable"), copy, "junction");
    }
    this.writes++;
  }

  /** Takes the extensions that a role or a setting names by their path, and leads its paths into the copy. */
  private changed(text: string, folder: string): string {
    for (const [path] of text.matchAll(/(?:~|\.{1,2})?\/[^"'\n,[\]]{1,400}\.[cm]?[jt]s\b/g)) {
      const file = resolveTyped(folder, path, this.places.home);
      if (isFile(file)) this.takeFile(file, this.filesBeside(file));
    }
    return this.mirror.withCopiedPaths(text);
  }

  private copyAsItIs(file: string): boolean {
    try {
      if (!isFile(file)) return false;
      copyFileSync(file, this.mirror.prepare(file), constants.COPYFILE_FICLONE);
      this.writes++;
      return true;
    } catch (error) {
      if (isUnreadable(error)) return false;
      throw error;
    }
  }

  private readCode(file: string): Buffer {
    const code = readFileSync(file);
    this.code.push(code);
    return code;
  }

  private note(path: string): void {
    this.taken.add(path);
    if (this.holders.has(dirname(path))) return;
    for (const folder of selfAndAncestors(dirname(path))) this.holders.add(folder);
  }
}

/** The declarations and source maps of compiled code are often most of a package's files, and never run. */
function withoutByProducts(files: string[]): string[] {
  const all = new Set(files);
  const compiled = (file: string): string => file.replace(/\.map$/, "").replace(/\.d\.([cm]?)ts$/, ".$1js");
  return files.filter((file) => compiled(file) === file || !all.has(compiled(file)));
}

function hasWord(code: Buffer, word: string): boolean {
  if (!/^[A-Za-z_][\w-]*$/.test(word) || !code.includes(word)) return false;
  return new RegExp(`(?<![\\w-])${word}(?![\\w-])`).test(code.toString("latin1"));
}

const isUnreadable = (error: unknown): boolean => /^(ENOENT|ELOOP|EACCES|EPERM)$/.test(codeOf(error) ?? "");
