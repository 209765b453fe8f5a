import { existsSync } from "node:fs";
import { resolve } from "node:path";
import which from "which";
import type { RoleLocation, RoleStyle } from "../../../../spec/generated/host-description.ts";
import type { Greeting, Profile } from "../../../../spec/generated/operations.ts";
import { CannotRunError, UsageError } from "../../../base/errors.ts";
import { packagePath } from "../../../package-root.ts";
import { Scratch } from "../../../rig/scratch.ts";
import {
  type Input,
  NotObservable,
  type OperationName,
  type Output,
  type Target,
  TargetFailure,
  type TargetOptions,
} from "../../../rig/target.ts";
import { AdapterProcess, type AdapterProcessOptions } from "./adapter-process.ts";

const usualLocations: RoleLocation[] = [
  { layer: "user", path: "{agentDir}/agents" },
  { layer: "project", path: "{cwd}/.pi/agents" },
];

/** One life of an adapter. */
export interface AdapterConnection {
  /** Why it ended, once it has. */
  readonly failure: TargetFailure | undefined;
  request<Name extends OperationName>(op: Name, input: Input<Name>): Promise<Output<Name>>;
  stop(): Promise<void>;
}

export interface AdapterOptions extends TargetOptions, Pick<AdapterProcessOptions, "onLine"> {}

/** An adapter that cannot greet claims no profile, so there is nothing to run. */
export async function openAdapterTarget(command: string[], options: AdapterOptions): Promise<AdapterTarget> {
  const processOptions = { ...options, command: runnable(command) };
  const target = new AdapterTarget(
    ({ agentDir }) => new AdapterProcess({ ...processOptions, agentDir }),
    options.keepScratch,
  );
  target.scratch.recorder.onTrace = options.onTrace;
  try {
    await target.start();
    return target;
  } catch (error) {
    await target.close();
    throw error instanceof TargetFailure || error instanceof NotObservable
      ? new CannotRunError(error.message)
      : error;
  }
}

/** `reference` is the built-in adapter, and a lone script file is loaded as a module. */
function runnable(command: string[]): string[] {
  const [program = "", ...args] = command;
  if (program === "reference" && args.length === 0)
    return [process.execPath, packagePath("dist/reference/adapter.js")];
  if (/\.[cm]?[jt]s$/.test(program) && args.length === 0 && existsSync(program)) {
    return [process.execPath, packagePath("dist/serve-module.js"), resolve(program)];
  }
  const found = which.sync(program, { nothrow: true });
  if (!found)
    throw new UsageError(
      `The adapter command ${JSON.stringify(program)} is not an executable file or on PATH.`,
    );
  return [found, ...args];
}

export class AdapterTarget implements Target {
  readonly kind = "adapter";
  readonly scratch: Scratch;
  readonly notes = new Set<string>();
  greeting?: Greeting;
  private readonly connect: (scratch: Scratch) => AdapterConnection;
  private adapter?: AdapterConnection;
  private hasBegun = false;
  private wasAsked = false;
  private hasAnswered = false;

  constructor(connect: (scratch: Scratch) => AdapterConnection, keepScratch: boolean) {
    this.connect = connect;
    this.scratch = new Scratch(keepScratch);
  }

  get profiles(): Profile[] {
    return this.greeting?.profiles ?? [];
  }

  get locations(): RoleLocation[] {
    return this.greeting?.locations ?? usualLocations;
  }

  get style(): RoleStyle {
    return this.greeting?.write ?? {};
  }

  get isReference(): boolean {
    return this.greeting?.name === "reference";
  }

  get supportsNothing(): boolean {
    return this.wasAsked && !this.hasAnswered;
  }

  async beginCase(): Promise<void> {
    // Only a new case restarts an adapter that has ended. Within one, that would hide the crash.
    if (this.adapter?.failure) await this.stop();
    this.scratch.reset();
    this.hasBegun = false;
  }

  async start(): Promise<void> {
    await this.running();
  }

  async stop(): Promise<void> {
    await this.adapter?.stop();
    this.adapter = undefined;
  }

  async perform<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    this.wasAsked = true;
    const adapter = await this.running();
    if (!this.hasBegun) {
      const { home, agentDir, cwd } = this.scratch;
      await adapter.request("begin", { home, agentDir, cwd });
      this.hasBegun = true;
    }
    const output = await adapter.request(name, input);
    this.hasAnswered = true;
    return output;
  }

  async close(): Promise<void> {
    await this.stop();
    this.scratch.remove();
  }

  private async running(): Promise<AdapterConnection> {
    if (this.adapter) return this.adapter;
    this.adapter = this.connect(this.scratch);
    this.hasBegun = false;
    this.greeting = await this.adapter.request("hello", {});
    return this.adapter;
  }
}
