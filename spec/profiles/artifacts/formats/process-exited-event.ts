import { choice, optional } from "../../../building-blocks.ts";
import { ExitCode, exampleRow, identifier, Outcome, writtenRow } from "../event-parts.ts";
import { artifactLimits } from "../protocol.ts";

const signals =
  "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS IOT STKFLT BREAK POLL LOST INFO UNUSED"
    .split(" ")
    .map((name) => `SIG${name}`);

export default writtenRow(
  "process_exited",
  {
    status: Outcome,
    exitCode: ExitCode,
    terminationReason: optional(
      choice(
        ["normal_exit", "active_tool", "active_turn", "signal", "nonzero_exit", "cancelled", "unknown"],
        "What the process was doing, or what ended it.",
      ),
    ),
    signal: optional(choice(signals, "The signal that ended it.")),
    lastTool: optional(identifier("The last tool that it called.", artifactLimits.toolLength)),
  },
  {
    title: "ProcessExitedEvent",
    description: "The row that a writer emits when the child is gone, after completing any unfinished turn.",
    examples: [{ ...exampleRow, type: "process_exited", status: "done", exitCode: 0 }],
  },
);
