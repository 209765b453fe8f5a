// What a test sees of the rig. docs/own-tests.md has the same in prose.
import type { GivenPi } from "../../../spec/generated/case-file.ts";

export interface PiOptions extends GivenPi {
  /** By a path in the project, or one that starts with `{agentDir}`, `{home}` or `{scratch}`. An object is saved as JSON. */
  files?: Record<string, FileContent>;
}

export interface StartOptions extends PiOptions {
  /** A `pi` executable. Default: the project's, else one beside rolecall, else that on `PATH`. */
  pi?: string;
  /** The deadline of each single wait. Default: 30,000. */
  timeoutMs?: number;
  /** A folder in which the trace is saved, whether the test passes or fails. */
  trace?: string;
  /** The context that vitest or `node:test` gives a test. Pi is then closed when that test ends. */
  test?: object;
}

export type FileContent = string | Uint8Array | object;

/** A tool's result or a message, as the parent's model gets it. */
export interface Told {
  text: string;
  isError: boolean;
  /** The tool whose result it is. */
  tool?: string;
  /** What the host keeps beside the text. No model sees it. */
  details: unknown;
}

/** What an agent's model is asked. */
export interface Asked {
  readonly tools: string[];
  /** The description and schema of each of those tools. */
  readonly definitions: { name: string; description: string; parameters: Record<string, unknown> }[];
  /** The system prompt. */
  readonly prompt: string;
  readonly messages: { role: string; text: string }[];
  /** The id, without its provider. */
  readonly model: string;
  readonly thinking: string;
}

export interface ReplyOptions {
  stopReason?: "stop" | "length" | "toolUse" | "error" | "aborted";
  /** The tokens that the provider reports. */
  usage?: { input?: number; output?: number };
}

export interface CallOptions extends ReplyOptions {
  /** What the child says in the same message. */
  text?: string;
}

export interface FailOptions {
  /** What the child had said before the error. */
  text?: string;
  /** The HTTP status of an error that comes before any text. Default: 400. */
  status?: number;
}

/** A child waits for its model until the test answers. Its facts are those of its latest request. */
export interface TestChild extends Asked {
  /** What it was sent to start with. */
  readonly task: string;
  /** Undefined for a child that runs inside the parent's Pi. */
  readonly pid: number | undefined;
  /** It has asked its model, and has neither been answered nor given up. */
  readonly isWaiting: boolean;
  /** Several texts are several blocks, on the model `rolecall/blocks`. */
  reply(text: string | string[], options?: ReplyOptions): Promise<void>;
  /** Gives the tool's result, or undefined if the child ends without asking its model again. */
  call(tool: string, args?: object, options?: CallOptions): Promise<string | undefined>;
  /** Its provider answers with an error. */
  fail(message?: string, options?: FailOptions): Promise<void>;
  /** Sends its process a signal. Default: SIGKILL. */
  kill(signal?: NodeJS.Signals): Promise<void>;
  /** Its process ignores polite signals, does not exit when it is done, or starts a helper that shares its output. */
  misbehave(how: "ignoresSignals" | "neverExits" | "leavesHelper"): Promise<void>;
  /** Waits until it asks its model again, as after a further message. */
  untilAsking(): Promise<void>;
  /** Waits until it has given up its request, and its process is gone. */
  untilStopped(): Promise<void>;
}

export interface TestDialog {
  /** `select`, `confirm`, `input` or `editor`. */
  readonly method: string;
  /** Its title and message. */
  readonly text: string;
  readonly options?: string[];
  /** True agrees and false cancels. A text is typed, or picks the first choice that holds it. */
  answer(answer: string | boolean): Promise<void>;
}

export interface TestProcess {
  pid: number;
  command: string;
  stderr: string;
  /** Its exit code, or the signal that ended it, if its parent has seen it end. */
  status?: string;
}

export interface TestPi extends AsyncDisposable {
  /** All that the parent's model was told, in order. */
  readonly told: Told[];
  /** What Pi and its packages showed or printed for the user. */
  readonly notices: string[];
  /** Every child so far. */
  readonly children: TestChild[];
  /** Pi, and each process that was started below it. */
  readonly processes: TestProcess[];
  /** Every record of Pi's RPC mode, such as a tool's updates. */
  readonly events: Record<string, unknown>[];

  /** The parent's model calls a tool. Calls that are made together go in one message. */
  call(tool: string, args?: object): Promise<Told>;
  /** Finds out how the host launches a role, does so, and gives what the parent is told of it. */
  launch(role: string, task: string): Promise<Told>;
  /** Types a command or a message, and gives the notices that it brought. */
  type(text: string): Promise<string>;
  /** With the option `terminal`: presses keys such as `escape`, `up` or `ctrl+o`, and types any other text. */
  press(...keys: string[]): Promise<void>;
  /** With the option `terminal`: all that Pi has drawn, as plain text. Given a pattern, it waits for a match. */
  screen(matching?: string | RegExp): Promise<string>;
  /** Keeps the parent busy until `endTurn`, and gives what its model is asked. */
  startTurn(): Promise<Asked>;
  endTurn(): Promise<void>;
  /** Sends any command of Pi's RPC mode, and gives its `data`. */
  rpc(command: { type: string; [key: string]: unknown }): Promise<Record<string, unknown>>;

  nextChild(): Promise<TestChild>;
  /** The next message that a package sends the parent, or the next that matches. */
  nextMessage(matching?: string | RegExp): Promise<Told>;
  nextDialog(): Promise<TestDialog>;
  /** Gives the condition's first true value, and throws if Pi becomes quiet without one. */
  until<Value>(condition: () => Value): Promise<NonNullable<Value>>;
  /** Waits until no process is at work, and none has a timer that is due within ten seconds. */
  untilQuiet(): Promise<void>;

  /** As the user's Escape. */
  abort(): Promise<void>;
  reload(): Promise<void>;
  /** False where an extension cancelled it. */
  newSession(): Promise<boolean>;
  /** Ends Pi in good order, or with a signal. What it leaves behind runs on until `close`. */
  quit(signal?: NodeJS.Signals): Promise<void>;
  /** Quits, and starts another Pi on the same files, with these arguments too, such as `--continue`. */
  restart(args?: string[]): Promise<void>;

  /** The real path of one such as `{agentDir}/agents`, or of one in the project. */
  path(path: string): string;
  /** Undefined where there is no such file. */
  read(path: string): string | undefined;
  write(path: string, content: FileContent): void;
  /** Ends every process and removes every file. */
  close(): Promise<void>;
}
