import { readFileSync } from "node:fs";

export const idsWith = (report, status) =>
  report.results.filter((result) => result.status === status).map(({ id }) => id);

export const resultOf = (report, id) => report.results.find((result) => result.id === id);

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A killed process that nobody has reaped yet still takes signals.
    return !/\) Z /.test(process.platform === "linux" ? readFileSync(`/proc/${pid}/stat`, "utf8") : "");
  } catch {
    return false;
  }
}
