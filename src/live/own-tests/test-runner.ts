// What `startPi` can learn of the test that calls it: its name, its end, and whether it failed.
import { writeSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

interface VitestContext {
  onTestFinished(hook: () => Promise<void>): void;
  task: {
    name: string;
    fullName?: string;
    concurrent?: boolean;
    file: { filepath: string };
    result?: { state: string; errors?: { message?: string }[] };
  };
}

interface NodeContext {
  name: string;
  fullName?: string;
  filePath?: string;
  passed?: boolean;
  error?: { message?: string } | null;
  after(hook: () => Promise<void>): void;
  diagnostic(message: string): void;
}

export interface Hooks {
  /** Keeps the trace, and gives what to add to the test's failure. */
  explain(failure: string): string;
  close(): Promise<void>;
}

export interface RunningTest {
  title: string;
  /** Tells it from every other test on this machine. */
  id: string;
  watch(hooks: Hooks): void;
}

/** Without a context, a Pi may be meant for several tests, so only a failure closes it. */
export function runningTest(context: object | undefined): RunningTest {
  if (context)
    return "onTestFinished" in context
      ? ofVitest(context as VitestContext, true)
      : ofNode(context as NodeContext);
  const worker = (globalThis as { __vitest_worker__?: { current?: { context?: VitestContext } } })
    .__vitest_worker__;
  const current = worker?.current?.context;
  // Among tests that run at once, the current one may be another.
  return current && !current.task.concurrent ? ofVitest(current, false) : ofCaller();
}

function ofVitest({ onTestFinished, task }: VitestContext, isGiven: boolean): RunningTest {
  return {
    title: task.name,
    id: `${task.file.filepath} ${task.fullName ?? task.name}`,
    watch: ({ explain, close }) =>
      onTestFinished(async () => {
        const [error] = task.result?.state === "fail" ? (task.result.errors ?? []) : [];
        try {
          if (error) error.message = `${error.message}\n${explain(error.message ?? "")}`.trimEnd();
        } finally {
          if (error || isGiven) await close();
        }
      }),
  };
}

function ofNode(context: NodeContext): RunningTest {
  return {
    title: context.name,
    id: `${context.filePath ?? process.argv[1]} ${context.fullName ?? context.name}`,
    watch: ({ explain, close }) =>
      context.after(async () => {
        try {
          const lines = context.error ? explain(context.error.message ?? "").split("\n") : [];
          for (const line of lines.filter(Boolean)) context.diagnostic(line);
        } finally {
          await close();
        }
      }),
  };
}

const unwatched: { title: string; hooks: Hooks }[] = [];

/** Here only the exit code tells of a failure, and not whose it was, so the trace of each test is named by its line. */
function ofCaller(): RunningTest {
  const frames = new Error().stack?.split("\n") ?? [];
  const caller = frames[frames.findLastIndex((frame) => /\bstartPi\b/.test(frame)) + 1] ?? "";
  const [, place = "test", line = "0"] = /(?:\(|at (?:async )?)([^()]+):(\d+):\d+\)?$/.exec(caller) ?? [];
  const file = place.startsWith("file:") ? fileURLToPath(place) : place;
  const title = `${basename(file)}:${line}`;
  return {
    title,
    id: `${file}:${line}`,
    watch(hooks) {
      if (unwatched.push({ title, hooks }) === 1) process.prependListener("exit", nameTraces);
    },
  };
}

function nameTraces(code: number): void {
  if (code === 0 && !process.exitCode) return;
  for (const { title, hooks } of unwatched) writeSync(2, `${title}: ${hooks.explain("")}\n`);
}
