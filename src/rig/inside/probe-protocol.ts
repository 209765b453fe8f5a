import type { Answers, PackListener, SeenRequests } from "../../../spec/generated/operations.ts";
import type { JsonObject } from "../../base/json.ts";

export const probeCommand = "rolecall-probe";

/** Starts a reply on standard error, where it is ordered after whatever the package printed. */
export const replyMark = "\x1erolecall:";

/** A global that the preload sets. */
export const preloadMark = "rolecallPreload";

/** Marks the model requests of the session that rolecall drives, as opposed to its children. */
export const parentHeader = "x-rolecall-parent";
export const pidHeader = "x-rolecall-pid";
export const startedHeader = "x-rolecall-started";

/** Whatever reads this character from a child's output gets it in two pieces, as a pipe may give any. */
export const splitCharacter = "𝄞";

export type Habit = "leavesHelper" | "printsNoise" | "ignoresSignals" | "neverExits";

/**
 * On this signal a Pi takes up the habit that this scratch file names, and overwrites that. It lasts as long as the file.
 * Hosts use SIGUSR2 to interrupt a child.
 */
export const habits = { signal: "SIGURG", file: "habit" } as const;

/** Holds the path that the parent's Pi gives out as that of its own program. */
export const embedderVariable = "EMBEDDER_OF_ROLECALL";

/** Where `abortsVariable` is set, an agent that reads this chunk of an answer aborts its own run. */
export const abortChunk = '{"type":"rolecall-abort"}';
export const abortsVariable = "ROLECALL_ABORTS";

/** On this event of Pi's bus, dialogs go to rolecall although no turn has begun. */
export const readsInputEvent = "rolecall:reads-input";

/** Names the file that stands for the screen. Unlike rolecall's other variables, it reaches no child. */
export const screenVariable = "PI_ROLECALL_SCREEN";

/** Names the socket of the tmux server in which the stand-in for Herdr opens its panes. */
export const herdrVariable = "ROLECALL_HERDR";

/** Where the stand-in for Herdr says that the parent runs. */
export const parentsPane = { pane_id: "w1:p1", tab_id: "w1:t1", workspace_id: "w1" };

export interface PendingTimer {
  ms: number;
  setAt: number;
  repeats: boolean;
}

export interface Heartbeat {
  at: number;
  /** When it was last seen to compute, or to wait for a file or a connection. */
  workedAt: number;
  timers: PendingTimer[];
}

export type ProcessEvent = { pid: number } & (
  | { kind: "started"; command: string }
  | { kind: "stderr"; text: string }
  | { kind: "exited"; status: string }
);

export type ProcessNote = ProcessEvent & { at: number; isNode?: boolean };

export interface ToolInPi {
  name: string;
  description: string;
  parameters: { properties?: JsonObject; required?: string[] };
  /** The extension file that registered it. */
  path: string;
}

export interface CommandInPi {
  /** As the user types it: `plan:1` after a clash, `skill:x` for a skill. */
  name: string;
  kind: "extension" | "prompt" | "skill";
  path: string;
}

export interface ResolvedInPi {
  extensions: string[];
  skills: { name: string; path: string }[];
  /** The names of prompt templates. */
  prompts: string[];
}

export interface DiscoveryQuestion {
  apiVersion?: unknown;
  waitForLate?: boolean;
}

export interface SettingsQuestion {
  home: string;
  agentDir: string;
  cwd: string;
  /** The text of each scope's settings.json. */
  settings: { global?: string; project?: string };
  /** Overrides what the user has saved about this project. */
  trustProject?: boolean;
}

export interface ConfiguredResource {
  kind: "extensions" | "skills" | "prompts";
  path: string;
  scope: "user" | "project";
  /** The package that it comes from, as the settings name it. Absent for a loose file. */
  source?: string;
  packageRoot?: string;
}

export interface ConfiguredInPi {
  isProjectTrusted: boolean;
  /** Every package that the settings name, with its folder if Pi finds one. */
  packages: { source: string; scope: "user" | "project"; installedPath?: string }[];
  /** What is enabled, in load order. */
  resources: ConfiguredResource[];
}

export interface ModelInPi {
  provider: string;
  id: string;
  name?: string;
  reasoning?: boolean;
  /** Null for a level that the model lacks. */
  thinkingLevelMap?: Record<string, string | null | undefined>;
}

/** What the probe extension can be asked, and what it answers. */
export interface ProbeCalls {
  hello(input: object): { pi: string; node: string };
  names(input: object): { tools: ToolInPi[]; commands: CommandInPi[] };
  /** Puts these listeners on the event bus in place of the last ones. */
  setPacks(input: { packs: PackListener[] }): null;
  seenRequests(input: object): SeenRequests;
  /** Every model that Pi knows, with or without a credential. */
  models(input: object): ModelInPi[];
  /** How many calls of a tool no package has blocked. */
  allowedCalls(input: { tool: string }): number;
  /** The user aborts as soon as the next call of a tool has begun. */
  abortNextCall(input: object): null;
  activateTools(input: { names: string[] }): null;
  /** Calls the callbacks that `setInterval` has with this period, and counts them. */
  runIntervals(input: { periodMs: number }): number;
  addProvider(input: { provider: string; id: string; baseUrl: string }): null;
  discover(input: DiscoveryQuestion): Answers;
  /** Reloads Pi, emitting this request while the old extensions shut down. */
  discoverDuringShutdown(input: DiscoveryQuestion): Answers;
  reload(input: object): null;
  passDialogsOn(input: object): null;
  /** Gives the terminal each of these inputs, and draws the screen. */
  press(input: { inputs: string[] }): null;
  /** What Pi would load from one package, without loading it. */
  resolve(input: { source: unknown }): ResolvedInPi;
  /** What Pi would load from someone's settings, without loading it or writing anything. */
  configured(input: SettingsQuestion): ConfiguredInPi;
}

export type ProbeInput<Name extends keyof ProbeCalls> = Parameters<ProbeCalls[Name]>[0];
export type ProbeOutput<Name extends keyof ProbeCalls> = ReturnType<ProbeCalls[Name]>;
