import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { deflateSync } from "node:zlib";
import { CannotRunError, codeOf, messageOf, tellsOfFullDisk } from "../base/errors.ts";
import { realPath, separators } from "../base/files/paths.ts";
import { cleanupOnExit } from "./cleanup.ts";
import { Recorder } from "./recorder.ts";
import { NotObservable } from "./target.ts";

export const tmuxConfiguration = ".tmux.conf";

// Windows holds the files of a killed process for a moment.
const removal = { recursive: true, force: true, maxRetries: sep === "/" ? 5 : 15, retryDelay: 20 };

// A folder with no room for this has too little for a session of Pi.
const spareRoom = Buffer.alloc(64 * 1024);

export function fullFolderError(cause: unknown): CannotRunError {
  return new CannotRunError(
    `The temporary folder ${scratchParent()} is full, so this run shows nothing. Make room there, or set TMPDIR to another folder. (${messageOf(cause)})`,
  );
}

/** The throwaway home, project and packs of one target. */
export class Scratch {
  readonly root: string;
  readonly home: string;
  readonly agentDir: string;
  /** Holds the project, so that a case can put files above it. */
  readonly workspace: string;
  readonly cwd: string;
  readonly packs: string;
  private readonly discard: () => void;
  private full?: CannotRunError;
  readonly recorder = new Recorder((text) => this.abbreviate(text));
  /** Further paths of this machine that reports and traces show by a name, the most particular first. */
  readonly names: [placeholder: string, path: string][] = [];
  private writes = 0;
  private readonly written = new Set<string>();

  constructor(keep: boolean, movesAgentFolder = false) {
    this.root = newFolder();
    this.discard = keep ? () => {} : cleanupOnExit(() => discard(this.root));
    this.home = join(this.root, "home");
    this.agentDir = movesAgentFolder ? join(this.root, "moved", "agent") : join(this.home, ".pi", "agent");
    this.workspace = join(this.root, "workspace");
    this.cwd = join(this.workspace, "project");
    this.packs = join(this.root, "packs");
    try {
      // Hosts search upwards for these, and the temporary folder may lie inside the user's home.
      mkdirSync(join(this.root, ".pi/agents"), { recursive: true });
      this.write(join(this.root, "package.json"), "{}\n", "kept");
      this.reset();
      this.makeRepository();
    } catch (error) {
      this.discard();
      throw this.full ?? (tellsOfFullDisk(error) ? fullFolderError(error) : error);
    }
  }

  /** Throws if the disk has been full, since whatever failed meanwhile may be no fault of the package. */
  remove(): void {
    try {
      this.assertRoom();
    } finally {
      this.discard();
    }
  }

  /** Comes before anything is deleted, which would hide that the disk was full. */
  private assertRoom(): void {
    const file = join(this.root, "spare-room");
    try {
      writeFileSync(file, spareRoom);
    } catch (error) {
      if (tellsOfFullDisk(error)) this.full ??= fullFolderError(error);
    }
    rmSync(file, removal);
    if (this.full) throw this.full;
  }

  /** Empties every folder that a case writes to, except for the given entries of the agent folder. */
  reset(keptInAgentDir: string[] = []): void {
    this.assertRoom();
    empty(this.home, [".pi", tmuxConfiguration]);
    empty(dirname(this.agentDir), ["agent"]);
    empty(this.agentDir, keptInAgentDir);
    empty(this.workspace, ["project"]);
    empty(this.cwd, [".pi", ".git"]);
    empty(join(this.cwd, ".pi"), []);
    empty(this.packs, []);
    this.written.clear();
  }

  /** Takes away only what a case wrote, and these folders. A running host keeps its own state. */
  clear(folders: string[]): void {
    this.assertRoom();
    for (const path of [...this.written, ...folders]) rmSync(path, removal);
    empty(this.packs, []);
    this.written.clear();
  }

  /** Makes the project a Git repository with one commit, as a user's is. The home lies outside it. */
  private makeRepository(): void {
    const put = (path: string, content: string | Buffer): void =>
      this.write(join(this.cwd, ".git", path), content, "kept");
    function store(type: string, body: string): string {
      const object = `${type} ${body.length}\0${body}`;
      const id = createHash("sha1").update(object).digest("hex");
      put(`objects/${id.slice(0, 2)}/${id.slice(2)}`, deflateSync(object));
      return id;
    }
    const person = "rolecall <rolecall@localhost> 0 +0000";
    const commit = `tree ${store("tree", "")}\nauthor ${person}\ncommitter ${person}\n\nStart\n`;
    put("refs/heads/main", `${store("commit", commit)}\n`);
    put("HEAD", "ref: refs/heads/main\n");
    put("info/exclude", ".pi/\n");
  }

  write(path: string, content: string | Buffer, lifetime: "case" | "kept" = "case"): void {
    if (lifetime === "case") this.written.add(path);
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    } catch (error) {
      if (tellsOfFullDisk(error)) this.full ??= fullFolderError(error);
      throw this.full ?? error;
    }
    // A host that caches by size and time could take two files written within one clock tick for one.
    const distinctTime = Date.now() / 1000 - 86_400 + 2 * ++this.writes;
    utimesSync(path, distinctTime, distinctTime);
  }

  /** Throws `NotObservable` where the system or the disk refuses one. A junction is a link to a folder. */
  link(path: string, target: string, type: "file" | "junction"): void {
    mkdirSync(dirname(path), { recursive: true });
    try {
      symlinkSync(target, path, type);
    } catch (error) {
      if (!/^E(PERM|NOTSUP|NOSYS)$/.test(codeOf(error) ?? "")) throw error;
      const cure =
        sep !== "/" && type === "file"
          ? "Turn on Windows's Developer Mode."
          : `Set ${sep === "/" ? "TMPDIR" : "TEMP"} to a folder on a disk that has links.`;
      throw new NotObservable(`The case needs a link, and this system refuses to make one. ${cure}`);
    }
  }

  /** A path that starts with a placeholder such as `{cwd}`, as a real one. */
  expand(template: string): string {
    const place = this.places().find(([name]) => template.startsWith(name));
    if (!place) throw new Error(`The path ${template} starts with no known placeholder.`);
    return join(place[1], template.slice(place[0].length));
  }

  /** The reverse, for any text: reports then read the same on every run, and on every system. */
  abbreviate(text: string): string {
    if (!text.includes("/") && !text.includes(sep)) return text;
    return this.placeholders().reduce((result, [name, path]) => abbreviated(result, name, path), text);
  }

  /** Each placeholder of a trace, with the path that it stands for. */
  placeholders(): [placeholder: string, path: string][] {
    return [...this.places(), ...this.names];
  }

  places(): [placeholder: string, path: string][] {
    return [
      ["{agentDir}", this.agentDir],
      ["{home}", this.home],
      ["{cwd}", this.cwd],
      ["{packs}", this.packs],
      ["{scratch}", this.root],
    ];
  }
}

/** The steps after a placeholder get slashes. */
function abbreviated(text: string, name: string, path: string): string {
  if (sep === "/") return text.replaceAll(path, name);
  const literal = (part: string): string => part.replace(/\W/g, "\\$&");
  return separators.reduce((result, each) => {
    const spelled = path.replaceAll(sep, each);
    const withSteps = `${literal(spelled)}((?:(?:${literal(each)}|/)[^\\s\\\\/"']+)*)`;
    return result.includes(spelled)
      ? result.replace(new RegExp(withSteps, "g"), (_, steps) => name + steps.replaceAll(each, "/"))
      : result;
  }, text);
}

/** The usual folder of macOS takes half of the bytes that a socket's path may have. */
export function scratchParent(): string {
  return realPath(process.platform === "darwin" && tmpdir().startsWith("/var/folders/") ? "/tmp" : tmpdir());
}

/** A folder that some process still holds must not cost the user the report. */
function discard(root: string): void {
  try {
    rmSync(root, removal);
  } catch (error) {
    process.stderr.write(`rolecall could not remove its scratch folder ${root}: ${messageOf(error)}\n`);
  }
}

function newFolder(): string {
  try {
    return mkdtempSync(join(scratchParent(), "rolecall-"));
  } catch (error) {
    if (tellsOfFullDisk(error)) throw fullFolderError(error);
    throw new CannotRunError(`Cannot create a scratch folder in ${scratchParent()}: ${messageOf(error)}`);
  }
}

function empty(folder: string, kept: string[]): void {
  mkdirSync(folder, { recursive: true });
  for (const entry of readdirSync(folder)) {
    if (!kept.includes(entry)) rmSync(join(folder, entry), removal);
  }
}
