import type { Feature, GivenParent, TargetKind } from "../../spec/generated/case-file.ts";
import type { RoleLocation, RoleStyle } from "../../spec/generated/host-description.ts";
import type { Operations } from "../../spec/generated/operations.ts";
import type { FailureCause, Profile, Way } from "../../spec/generated/test-report.ts";
import type { Recorder } from "./recorder.ts";
import type { Scratch } from "./scratch.ts";

export type OperationName = keyof Operations;
export type Input<Name extends OperationName> = NonNullable<Required<Operations>[Name]["input"]>;
export type Output<Name extends OperationName> = NonNullable<Required<Operations>[Name]["output"]>;

export type Observations = { [Name in OperationName]?: Output<Name> };

/** How one kind of target performs each operation. One that is missing is not observable there. */
export type OperationHandlers<Context> = {
  [Name in OperationName]?: (context: Context, input: Input<Name>) => Promise<Output<Name>>;
};

/** A build under test, behind the abstract operations that cases speak in. */
export interface Target {
  readonly kind: TargetKind;
  readonly scratch: Scratch;
  readonly profiles: Profile[];
  readonly locations: RoleLocation[];
  readonly style: RoleStyle;
  /** What the report must say about how the target was run. */
  readonly notes: Set<string>;
  /** It is one of our own builds, which cases may hold to their exact wording and mechanism. */
  readonly isReference?: boolean;
  /** How a pack delivers its roles. */
  readonly ways?: Way[];
  /** It was asked for operations, and performed none. */
  readonly supportsNothing?: boolean;
  /** Clears what the last case left behind. */
  beginCase(): Promise<void>;
  /** Adds a real package to Pi's settings for this case. */
  install?(folder: string, position: "before-host" | "after-host"): void;
  /** What only a host in a real Pi has. */
  readonly live?: LiveControls;
  /** Makes sure that the process runs. */
  start(): Promise<void>;
  /** Ends the process; the next operation starts another on the same files. */
  stop(): Promise<void>;
  perform<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
  /** Ends the process and removes the scratch folder. */
  close(): Promise<void>;
}

export interface LiveControls {
  /** Whether a role can be launched, so that its child decides. */
  readonly launches: boolean;
  readonly launchTool?: string;
  readonly listing: "none" | "prose" | "approximate" | "exact";
  readonly unprovedTools?: string[];
  /** Its description puts something below the home folder. */
  readonly needsHome: boolean;
  /** The commands of this case that a stand-in could not serve. */
  readonly unsimulated: string[];
  /** Whether the last case ran in a Pi that had served another. */
  readonly wasReused: boolean;
  /** Throws `NotApplicable` or `NotObservable` unless the host has it. */
  require(feature: Feature): void;
  actAs(user: GivenParent): Promise<void>;
}

export interface TargetOptions {
  /** The deadline of each single operation. */
  timeoutMs: number;
  keepScratch: boolean;
  onTrace?: Recorder["onTrace"];
}

export const defaultTargetOptions: TargetOptions = { timeoutMs: 30_000, keepScratch: false };

/** The build misbehaved, so the case fails. */
export class TargetFailure extends Error {
  readonly failure: FailureCause;

  constructor(failure: FailureCause, message: string) {
    super(message);
    this.failure = failure;
  }
}

/** This target offers no way to see what the case asks about. */
export class NotObservable extends Error {}

/** The host has nothing that the case could apply to, such as a project layer. */
export class NotApplicable extends Error {}

/** On Windows every signal kills at once, so nothing shows what a process would have done about it. */
export function signalProblem(signal: NodeJS.Signals): NotObservable | undefined {
  return process.platform === "win32" && signal !== "SIGKILL"
    ? new NotObservable("This needs a signal that a process can catch, and Windows has none. Run it in WSL.")
    : undefined;
}

export function performWith<Context, Name extends OperationName>(
  handlers: OperationHandlers<Context>,
  context: Context,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const handler: OperationHandlers<Context>[Name] = handlers[name];
  if (!handler) throw new NotObservable(`This target has no "${name}" operation.`);
  return handler(context, input);
}
