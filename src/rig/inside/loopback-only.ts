import type { Socket } from "node:net";
import { isObject } from "../../base/json.ts";

const loopback = /^(localhost|127(\.\d+){3}|::1)$/;

const refusal = (host: string): Error =>
  new Error(`rolecall runs Pi without a network, and refused a connection to ${host}.`);

/** Makes `connect` fail, before any look-up, for every host but this machine. */
export function refuseRemoteConnections(sockets: Pick<Socket, "connect">): void {
  const connect = sockets.connect as (...args: unknown[]) => Socket;
  sockets.connect = function (this: Socket, ...args: unknown[]): Socket {
    // Node passes its already normalised arguments as one array.
    const [first, second] = args.flat();
    const host = isObject(first) ? (first.path ? undefined : first.host) : second;
    if (typeof host !== "string" || loopback.test(host)) return connect.apply(this, args);
    process.nextTick(() => this.destroy(refusal(host)));
    return this;
  };
}

/** Bun's `fetch` uses no such socket. */
export function fetchingOnlyLoopback(original: typeof fetch): typeof fetch {
  return new Proxy(original, {
    apply(send, self, args) {
      const address = String(Object(args[0]).url ?? args[0]);
      const host = URL.canParse(address) ? new URL(address).hostname.replace(/^\[|]$/g, "") : "";
      const isLocal = host === "" || loopback.test(host) || Object(args[1]).unix;
      return isLocal ? Reflect.apply(send, self, args) : Promise.reject(refusal(host));
    },
  });
}
