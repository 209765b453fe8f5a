// The launch script runs this when its Pi has ended: exit.js FOLDER CODE
import { join } from "node:path";
import { appendEvent, completeTurn, statsOf } from "./artifact.js";

const [folder, code] = process.argv.slice(2);
const exitCode = Number(code);
const isCancelled = statsOf(join(folder, ".cancelled"));
const turnId = completeTurn(folder, isCancelled ? "cancelled" : "error", "process_exit", { exitCode });
const [status, terminationReason] = isCancelled
  ? ["cancelled", "cancelled"]
  : exitCode === 0
    ? ["done", "normal_exit"]
    : ["error", exitCode > 128 ? "signal" : "nonzero_exit"];
appendEvent(folder, { turnId, type: "process_exited", status, exitCode, terminationReason });
