import type { Socket } from "node:net";
import { isObject } from "../../base/json.ts";

const loopback = /^(localhost|127(\.\d+){3}|::1)$/;

/** Makes `connect` fail, before any look-up, for every host but this machine. */
export function refuseRemoteConnections(sockets: Pick<Socket, "connect">): void {
  const connect = sockets.connect as (...args: unknown[]) => Socket;
  sockets.connect = function (this: Socket, ...args: unknown[]): Socket {
    // Node passes its already normalised arguments as one array.
    const [first, second] = args.flat();
    const host = isObject(first) ? (first.path ? undefined : first.host) : second;
    if (typeof host !== "string" || loopback.test(host)) return connect.apply(this, args);
    process.nextTick(() =>
      this.destroy(new Error(`rolecall runs Pi without a network, and refused a connection to ${host}.`)),
    );
    return this;
  };
}
