export interface Timer {
  /** Starts its time again. Harmless once it is cancelled. */
  refresh(): void;
  cancel(): void;
}

/** The processes and the clock around a parent, real or simulated. */
export interface Machine {
  /** The parent's own process. */
  pid: number;
  isAlive(pid: number): boolean;
  setTimer(onTime: () => void, ms: number): Timer;
}
