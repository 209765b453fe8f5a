// Runs Pi's own terminal interface on the session that RPC mode drives, with a file in place of a screen.
import { renameSync, writeFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import {
  AgentSession,
  AgentSessionRuntime,
  InteractiveMode,
  type InteractiveModeOptions,
} from "@earendil-works/pi-coding-agent";
import { dialogMethods } from "../dialogs.ts";

type Bindings = Parameters<AgentSession["bindExtensions"]>[0];

/** What Pi's `InteractiveMode` keeps to itself. */
interface Drawing {
  ui: { renderNow(): void; captureRenderState(): { previousLines: string[] } };
}

export interface OpenTerminal {
  press(data: string): void;
  /** Brings the file up to date. */
  draw(): void;
}

const nothing = (): void => {};

/** Must be called while the extensions load, which is before RPC mode takes the session. */
export function openTerminal(file: string): OpenTerminal {
  let onInput: (data: string) => void = nothing;
  let drawing: Drawing | undefined;
  let isSaved = true;

  function save(): void {
    isSaved = true;
    const lines = drawing?.ui.captureRenderState().previousLines ?? [];
    // The place of the cursor is marked by a sequence that Node does not know.
    const plain = (line: string): string =>
      stripVTControlCharacters(line.replace("\x1b_pi:c\x07", "")).trimEnd();
    writeFileSync(`${file}.new`, lines.map(plain).join("\n"));
    try {
      renameSync(`${file}.new`, file);
    } catch (error) {
      // Windows replaces no file while rolecall reads it.
      if (process.platform !== "win32") throw error;
      setImmediate(save);
    }
  }
  const terminal: InteractiveModeOptions["terminal"] = {
    columns: 120,
    rows: 40,
    kittyProtocolActive: false,
    start(listener) {
      onInput = listener;
    },
    write() {
      if (isSaved) setImmediate(save);
      isSaved = false;
    },
    drainInput: async () => {},
    stop: nothing,
    moveBy: nothing,
    hideCursor: nothing,
    showCursor: nothing,
    clearLine: nothing,
    clearFromCursor: nothing,
    clearScreen: nothing,
    setTitle: nothing,
    setProgress: nothing,
    setProgramStatus: nothing,
  };

  const { setRebindSession } = AgentSessionRuntime.prototype;
  AgentSessionRuntime.prototype.setRebindSession = function (rebindForRpc) {
    AgentSessionRuntime.prototype.setRebindSession = setRebindSession;
    this.setRebindSession(rebindForRpc);
    drawing = shareSessions(this, { terminal, tuiMode: "regular" }) as unknown as Drawing;
  };
  return {
    press: (data) => onInput(data),
    draw() {
      drawing?.ui.renderNow();
      save();
    },
  };
}

/** Whenever RPC mode would bind a session's extensions, the interface binds them instead. */
function shareSessions(runtime: AgentSessionRuntime, options: InteractiveModeOptions): InteractiveMode {
  let rebind: Parameters<AgentSessionRuntime["setRebindSession"]>[0];
  runtime.setRebindSession = (callback) => {
    rebind = callback;
  };
  const mode = new InteractiveMode(runtime, options);
  let ofRpc: Bindings | undefined;
  const { bindExtensions } = AgentSession.prototype;
  AgentSession.prototype.bindExtensions = async function (bindings) {
    if (this !== runtime.session) return bindExtensions.call(this, bindings);
    if (ofRpc && bindings.mode !== "rpc") return bindExtensions.call(this, merged(bindings, ofRpc));
    const isFirst = !ofRpc;
    ofRpc = bindings;
    if (!isFirst) return rebind?.(this);
    await mode.init();
    void mode.run();
  };
  return mode;
}

/** A test still answers the dialogs, and hears of notices and errors, through RPC. */
function merged(own: Bindings, rpc: Bindings): Bindings {
  const dialogs = Object.fromEntries(dialogMethods.map((method) => [method, rpc.uiContext?.[method]]));
  const notify = own.uiContext?.notify;
  Object.assign(own.uiContext ?? {}, dialogs, {
    notify(...args: Parameters<NonNullable<typeof notify>>) {
      for (const each of [notify, rpc.uiContext?.notify]) each?.(...args);
    },
  });
  return {
    ...own,
    onError(error) {
      for (const each of [own, rpc]) each.onError?.(error);
    },
  };
}
