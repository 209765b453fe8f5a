// Loads first in Pi and in every Node or Bun process below it. It guards against accidents; it is no sandbox.
import { ChildProcess } from "node:child_process";
import fs, { appendFileSync } from "node:fs";
import { Socket } from "node:net";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { isMainThread } from "node:worker_threads";
import { isAlive } from "../process-tree.ts";
import { abortOnChunk } from "./aborts.ts";
import { listenForHabits } from "./habits.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { watchForLacks } from "./lacks.ts";
import { fetchingOnlyLoopback, refuseRemoteConnections } from "./loopback-only.ts";
import { abortsVariable, habits, type ProcessEvent, preloadMark, splitCharacter } from "./probe-protocol.ts";
import { inBunBinary, withoutPreload } from "./runtime.ts";

const { ROLECALL_DETACHED, ROLECALL_PROCESSES, ROLECALL_READS, ROLECALL_SCRATCH } = process.env;
const inherited = Object.entries(process.env).filter(([name]) =>
  /^(ROLECALL_(?!READS)|(PI_OFFLINE|NODE_OPTIONS|BUN_OPTIONS|BUN_JSC_useTailCalls)$)/.test(name),
);

const maxNoteLength = 4000;
const maxNotesOfErrors = 20;

Object.assign(globalThis, { [preloadMark]: true });
process.env.ROLECALL_PID = String(process.pid);
process.env.ROLECALL_STARTED = String(performance.timeOrigin);
// Only the parent's reads are of interest.
delete process.env.ROLECALL_READS;

function note(ledger: string | undefined, line: string | number): void {
  try {
    if (ledger) appendFileSync(ledger, `${line}\n`);
  } catch {
    // The run is over, and its folder is gone.
  }
}

function noteProcess(event: ProcessEvent & { isNode?: true }): void {
  note(ROLECALL_PROCESSES, JSON.stringify({ ...event, at: Date.now() }));
}

const commandLine = (words: string[]): string => words.join(" ").slice(0, maxNoteLength);

const ofRuntime = /node:(?!internal\/deps)|<anonymous>\)|[( ](native|unknown|internal)(:|\)|$)/;

/** The place in a package's code from which a patched function was called. Undefined for Pi's own calls. */
function callerOf(): string | undefined {
  const frames = new Error().stack?.split("\n").slice(1) ?? [];
  const caller = frames.find((frame) => !frame.includes(__filename) && !ofRuntime.test(frame)) ?? "unknown";
  const isPisOwn = /pi-coding-agent[\\/]dist[\\/]|undici/.test(caller) || inBunBinary.test(caller);
  // Pi sleeps before it asks a provider again, and is not quiet meanwhile.
  const isRetrying = frames.some((frame) => /at sleep\d* \(/.test(frame));
  return isPisOwn && !isRetrying ? undefined : caller;
}

refuseRemoteConnections(Socket.prototype);
if (process.versions.bun) {
  globalThis.fetch = fetchingOnlyLoopback(fetch);
  // A host may hand these flags to its child.
  process.execArgv = withoutPreload(process.execArgv, __filename);
}
if (process.env[abortsVariable]) abortOnChunk();
try {
  if (ROLECALL_PROCESSES && isMainThread) {
    startHeartbeat(`${ROLECALL_PROCESSES}.${process.pid}`, callerOf);
    noteProcess({ kind: "started", pid: process.pid, command: commandLine(process.argv), isNode: true });
  }
} catch {
  // A host may run Node with no permission to write, and that process is then watched like any other program.
}

if (ROLECALL_SCRATCH && process.platform !== "win32") listenForHabits(resolve(ROLECALL_SCRATCH, habits.file));

if (ROLECALL_SCRATCH) watchForLacks(ROLECALL_SCRATCH, (lack) => note(process.env.ROLECALL_LACKS, lack));

/** Bun pushes plain arrays of bytes. */
const bytesOf = (chunk: unknown): Buffer | undefined =>
  chunk instanceof Uint8Array ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length) : undefined;

function splitOutput(output: Readable): void {
  const push = output.push.bind(output);
  output.push = (chunk: unknown, encoding?: BufferEncoding): boolean => {
    const bytes = bytesOf(chunk);
    if (!bytes?.includes(splitCharacter)) return push(chunk, encoding);
    const middle = bytes.indexOf(splitCharacter) + 2;
    push(bytes.subarray(0, middle));
    return output.push(bytes.subarray(middle));
  };
}

function noteErrors(pid: number, errors: Readable): void {
  const push = errors.push.bind(errors);
  let notes = 0;
  errors.push = (chunk: unknown, encoding?: BufferEncoding): boolean => {
    if (chunk && notes++ < maxNotesOfErrors)
      noteProcess({ kind: "stderr", pid, text: String(bytesOf(chunk) ?? chunk).slice(0, maxNoteLength) });
    return push(chunk, encoding);
  };
}

interface SpawnOptions {
  args?: string[];
  detached?: boolean;
  envPairs?: string[];
}

const spawner = ChildProcess.prototype as ChildProcess & { spawn(options: SpawnOptions): unknown };
const { spawn } = spawner;
spawner.spawn = function (this: ChildProcess, options) {
  // A host that gives its children a clean environment would take this file away from them.
  const bunsKey = Object.getOwnPropertySymbols(options).find(({ description }) => description === "bunEnv");
  if (bunsKey)
    Reflect.set(options, bunsKey, { ...Object.fromEntries(inherited), ...Reflect.get(options, bunsKey) });
  for (const [name, value] of inherited) {
    if (!options.envPairs?.some((pair) => pair.startsWith(`${name}=`)))
      options.envPairs?.push(`${name}=${value}`);
  }
  const result = spawn.call(this, options);
  const { pid } = this;
  if (!pid) return result;
  if (this.stdout) splitOutput(this.stdout);
  if (this.stderr) noteErrors(pid, this.stderr);
  noteProcess({ kind: "started", pid, command: commandLine(options.args ?? []) });
  this.once("exit", (code, signal) => noteProcess({ kind: "exited", pid, status: String(signal ?? code) }));
  // A detached child leaves Pi's process group, so rolecall needs its id to end it.
  if (options.detached) {
    note(ROLECALL_DETACHED, pid);
    // Once its group is empty, the id may go to somebody else's process.
    this.once("exit", () => isAlive(-pid) || note(ROLECALL_DETACHED, -pid));
  }
  return result;
};

/** Notes each path of the scratch set-up that a package looks for, so that discovery can put roles there. */
function noteReads(api: object, names: string[]): void {
  const functions = api as Record<string, (path: unknown, ...rest: unknown[]) => unknown>;
  for (const name of names) {
    const original = functions[name];
    if (!original) continue;
    const noting = (path: unknown, ...rest: unknown[]): unknown => {
      const full = typeof path === "string" ? resolve(path) : "";
      if (ROLECALL_SCRATCH && full.startsWith(ROLECALL_SCRATCH) && callerOf())
        note(ROLECALL_READS, `${name.replace("Sync", "")} ${full}`);
      return original(path, ...rest);
    };
    functions[name] = Object.assign(noting, original);
  }
}

if (ROLECALL_READS) {
  const names = ["readdir", "opendir", "readFile", "open", "stat", "lstat", "access"];
  noteReads(fs, ["existsSync", ...names, ...names.map((name) => `${name}Sync`)]);
  noteReads(fs.promises, names);
}
