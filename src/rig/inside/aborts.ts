// No provider can send the stop reason "aborted": Pi gives it only to a run whose own signal has fired.
import { AsyncLocalStorage } from "node:async_hooks";
import { abortChunk } from "./probe-protocol.ts";

/** Has an agent abort its run when it parses that chunk of its model's answer. */
export function abortOnChunk(): void {
  const runs = new AsyncLocalStorage<AbortController>();
  globalThis.AbortController = new Proxy(AbortController, {
    construct(target, args, newTarget) {
      const controller = Reflect.construct(target, args, newTarget);
      // Bun gives the proxy a frame of its own.
      const caller = new Error().stack?.split("\n")[process.versions.bun ? 3 : 2];
      if (caller?.includes("runWithLifecycle")) runs.enterWith(controller);
      return controller;
    },
  });
  const { parse } = JSON;
  JSON.parse = (text, reviver) => {
    if (text === abortChunk) runs.getStore()?.abort();
    return parse(text, reviver);
  };
}
