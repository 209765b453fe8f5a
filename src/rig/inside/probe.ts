// The extension through which rolecall looks into a running Pi. It loads after every other package.
import module from "node:module";
import { setTimeout as delay } from "node:timers/promises";
import { type ExtensionAPI, type ExtensionCommandContext, VERSION } from "@earendil-works/pi-coding-agent";
import type { Answers, PackListener, SeenRequests } from "../../../spec/generated/operations.ts";
import { messageOf } from "../../base/errors.ts";
import { askPack } from "./ask-pack.ts";
import reportToHerdr from "./herdr-reporter.ts";
import { noteIntervals, runIntervals } from "./intervals.ts";
import { playPack } from "./pack-listeners.ts";
import {
  type ProbeCalls,
  type ProbeInput,
  type ProbeOutput,
  parentHeader,
  preloadMark,
  probeCommand,
  readsInputEvent,
  replyMark,
  screenVariable,
  type ToolInPi,
} from "./probe-protocol.ts";
import { resolvePackage } from "./resolve-package.ts";
import { resolveSettings } from "./resolve-settings.ts";
import { type OpenTerminal, openTerminal } from "./terminal.ts";

type Handlers = {
  [Name in keyof ProbeCalls]: (
    input: ProbeInput<Name>,
    context: ExtensionCommandContext,
  ) => ProbeOutput<Name> | Promise<ProbeOutput<Name>>;
};

interface LastingState {
  packs: PackListener[];
  seen: SeenRequests;
  allowedCalls: string[];
  /** The session that rolecall drives has ended, and the one that replaces it has not begun. */
  isBetweenSessions?: boolean;
  terminal?: OpenTerminal;
}

const nothingSeen = (): SeenRequests => ({ apiVersions: [], returned: [], threw: [] });

// A reload evaluates this module again, and the case's packs must outlast it.
const holder = globalThis as { rolecallProbe?: LastingState };
holder.rolecallProbe ??= { packs: [], seen: nothingSeen(), allowedCalls: [] };
const state = holder.rolecallProbe;

export default function probe(pi: ExtensionAPI): void {
  noteIntervals();
  reportToHerdr(pi);
  // Node saves compiled code only as it exits, and this Pi will be killed.
  module.flushCompileCache?.();
  const screen = process.env[screenVariable];
  delete process.env[screenVariable];
  // A pane gets the variable from its server.
  if (screen && process.argv.includes("rpc")) state.terminal = openTerminal(screen);
  const playPacks = (): (() => void)[] => state.packs.map((pack) => playPack(pi.events, pack, state.seen));
  let unsubscribes = playPacks();
  let isDriven = false;
  let abortsNextCall = false;
  let duringShutdown: (() => Promise<void>) | undefined;

  const handlers: Handlers = {
    hello() {
      if (!(preloadMark in globalThis))
        throw new Error(
          "Its process has not loaded rolecall's preload, which guards the network and watches children.",
        );
      return { pi: VERSION, node: process.versions.node };
    },
    names: () => ({
      tools: pi.getAllTools().map(({ name, description, parameters, sourceInfo }) => ({
        name,
        description: description ?? "",
        parameters: (parameters ?? {}) as ToolInPi["parameters"],
        path: sourceInfo.path,
      })),
      commands: pi
        .getCommands()
        .map(({ name, source, sourceInfo }) => ({ name, kind: source, path: sourceInfo.path })),
    }),
    setPacks: async ({ packs }) => {
      // Timers fire in order, so after this one the last listing's late calls have all been made.
      if (state.packs.some(({ listener }) => listener === "timer")) await delay(0);
      for (const unsubscribe of unsubscribes) unsubscribe();
      Object.assign(state, { packs, seen: nothingSeen() });
      unsubscribes = playPacks();
      return null;
    },
    seenRequests: () => state.seen,
    runIntervals: ({ periodMs }) => runIntervals(periodMs),
    models: (_input, { modelRegistry }) =>
      modelRegistry.getAll().map(({ provider, id, name, reasoning, thinkingLevelMap }) => ({
        provider,
        id,
        name,
        reasoning,
        thinkingLevelMap,
      })),
    allowedCalls: ({ tool }) => state.allowedCalls.filter((name) => name === tool).length,
    abortNextCall: () => {
      abortsNextCall = true;
      return null;
    },
    activateTools: ({ names }) => {
      const active = pi.getActiveTools();
      const more = names.filter((name) => !active.includes(name));
      if (more.length > 0) pi.setActiveTools([...active, ...more]);
      return null;
    },
    addProvider: ({ provider, id, baseUrl }) => {
      const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
      const models = [
        {
          id,
          name: id,
          reasoning: false,
          input: ["text" as const],
          cost,
          contextWindow: 1e6,
          maxTokens: 1e4,
        },
      ];
      pi.registerProvider(provider, { baseUrl, apiKey: "none", api: "openai-completions", models });
      return null;
    },
    discover: (request) => askPack(pi.events, request),
    discoverDuringShutdown: async (request, context) => {
      let answers: Answers | undefined;
      duringShutdown = async () => {
        answers = await askPack(pi.events, request);
      };
      await context.reload();
      if (!answers) throw new Error("Pi reloaded without session_shutdown.");
      return answers;
    },
    reload: async (_input, context) => {
      await context.reload();
      return null;
    },
    passDialogsOn: () => {
      pi.events.emit(readsInputEvent, {});
      return null;
    },
    press: ({ inputs }) => {
      for (const data of inputs) state.terminal?.press(data);
      state.terminal?.draw();
      return null;
    },
    resolve: ({ source }) => resolvePackage(source),
    configured: resolveSettings,
  };

  pi.on("session_shutdown", () => {
    state.isBetweenSessions ||= isDriven;
    return duringShutdown?.();
  });
  // A host may start a turn before rolecall has spoken to the new session. A child's session starts afresh.
  pi.on("session_start", ({ reason }) => {
    if (state.isBetweenSessions && reason !== "startup") [isDriven, state.isBetweenSessions] = [true, false];
  });
  // The probe loads last, and Pi asks no further once a handler has blocked a call.
  pi.on("tool_call", ({ toolName }, context) => {
    state.allowedCalls.push(toolName);
    if (abortsNextCall) setImmediate(() => context.abort());
    abortsNextCall = false;
  });
  pi.on("before_provider_headers", ({ headers }) => {
    if (isDriven) headers[parentHeader] = "1";
  });
  pi.registerCommand(probeCommand, {
    description: "Used by rolecall",
    async handler(text, context) {
      isDriven = true;
      const { id, name, input }: { id: number; name: keyof ProbeCalls; input: never } = JSON.parse(text);
      const reply = (body: object): void =>
        void process.stderr.write(`${replyMark}${JSON.stringify({ id, ...body })}\n`);
      try {
        reply({ output: await handlers[name](input, context) });
      } catch (error) {
        reply({ error: messageOf(error) });
      }
    },
  });
}
