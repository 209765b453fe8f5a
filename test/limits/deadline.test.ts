import { availableParallelism, loadavg } from "node:os";
import { expect, onTestFinished, test, vi } from "vitest";
import { LineProcess } from "../../src/rig/line-process.ts";

vi.mock("node:os", async (original) => ({ ...(await original()), loadavg: vi.fn() }));

test.for([
  [0, 1],
  [2, 1],
  [5, 3],
  [100, 4],
])("with %i processes for each core, a step has %i deadlines", async ([load, deadlines]) => {
  loadavg.mockReturnValue([load * availableParallelism()]);
  const command = [process.execPath, "-e", "process.stdin.resume()"];
  const silent = new LineProcess({ label: "It", command, env: {}, timeoutMs: 1000 });
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const waited = silent.within("waiting", new Promise(() => {}));
  vi.advanceTimersByTime(deadlines * 1000 - 1);
  expect(silent.failure).toBeUndefined();
  vi.advanceTimersByTime(1);
  await expect(waited).rejects.toThrow("It gave no answer for 1 s while waiting");
});
