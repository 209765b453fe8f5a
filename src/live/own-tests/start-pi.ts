import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Trace } from "../../../spec/generated/trace.ts";
import { completed } from "../../base/descriptions/read-description.ts";
import { resolveHost } from "../../base/descriptions/resolve-host.ts";
import { CannotRunError, messageOf, UsageError } from "../../base/errors.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import { forgetOld, statePath } from "../../base/installed/remembered.ts";
import { shellLine } from "../../base/phrases.ts";
import { printableLines } from "../../base/printable.ts";
import { findPi } from "../../rig/find-pi.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { saveTrace, traceName } from "../../rig/save-traces.ts";
import { defaultTargetOptions, TargetFailure } from "../../rig/target.ts";
import { Driver } from "../host/driver.ts";
import { checkStartOptions, openPackages } from "./pi-options.ts";
import { RunningPi } from "./running-pi.ts";
import { type RunningTest, runningTest } from "./test-runner.ts";
import type { StartOptions, TestPi } from "./types.ts";

const noPackage: PiPackage = { folder: "", source: "", name: "Pi", manifest: {} };

/** How many times each test has started Pi. */
const starts = new Map<string, number>();

/** Starts a real Pi in a scratch home, with the test as the model of the parent and of each child. */
export async function startPi(options: StartOptions = {}): Promise<TestPi> {
  checkStartOptions(options);
  const test = runningTest(options.test);
  const packages = openPackages(options);
  const file = traceFile(test, options.trace);
  const { timeoutMs = defaultTargetOptions.timeoutMs } = options;
  const setup = await PiSetup.create({ pi: findPi(options.pi), timeoutMs, keepScratch: false });
  const { recorder } = setup.scratch;
  const trace: Trace = Object.assign(recorder.trace, { title: test.title });

  function nameTrace(): string {
    try {
      recorder.emit("closing");
      saveTrace(file, trace);
      return `For its trace, run: npx rolecall report ${shellLine([file])}`;
    } catch (error) {
      return messageOf(error);
    }
  }
  try {
    const [first = noPackage] = packages;
    const pi = new RunningPi(new Driver(setup, resolveHost(completed({}, first)), first), options, packages);
    pi.waits.nameTrace = nameTrace;
    if (options.trace) recorder.onTrace = (ended) => void saveTrace(file, ended);
    test.watch({
      explain(message) {
        const { unfinished, isClosed } = pi.waits;
        if (message)
          trace.events.push({ ms: trace.events.at(-1)?.ms ?? 0, kind: "ended", status: "fail", message });
        const named = nameTrace();
        return message.includes(named) ? "" : [...(isClosed ? [] : unfinished), named].join("\n");
      },
      close: () => pi.close(),
    });
    await pi.start();
    return pi;
  } catch (error) {
    await setup.close();
    if (!(error instanceof TargetFailure)) throw error;
    throw new CannotRunError(printableLines(error.message).join("\n"));
  }
}

/** The same for each run of a test, so that traces do not pile up, and never that of another worker's test. */
function traceFile({ id, title }: RunningTest, folder: string | undefined): string {
  starts.set(id, (starts.get(id) ?? 0) + 1);
  const kept = statePath("tests", `${id} ${starts.get(id)}`);
  if (folder === undefined) {
    // What an earlier run of this test left is outdated, whether or not this one fails.
    if (existsSync(`${kept}.json`)) rmSync(`${kept}.json`, { force: true });
    forgetOld("tests");
    return `${kept}.json`;
  }
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new UsageError(`Cannot keep traces in ${folder}: ${messageOf(error)}`);
  }
  return join(resolve(folder), traceName(`${title.slice(0, 100)} ${basename(kept)}`));
}
