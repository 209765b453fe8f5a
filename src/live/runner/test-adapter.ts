import type { TestReport } from "../../../spec/generated/test-report.ts";
import { openAdapterTarget } from "./adapter/adapter-target.ts";
import type { TestOptions } from "./test-options.ts";
import { testSubject } from "./test-run.ts";

/** Runs the host suite against a program or module that speaks the adapter protocol. */
export function testAdapter(command: string[], options: TestOptions = {}): Promise<TestReport> {
  return testSubject(
    "host",
    { ...options, target: [process.cwd(), "--", ...command] },
    async (targetOptions) => {
      const target = await openAdapterTarget(command, targetOptions);
      const { name = "adapter", version } = target.greeting ?? {};
      // A kept scratch folder must be the only one.
      const jobs = targetOptions.keepScratch ? 1 : options.jobs;
      const lanes = { jobs, another: () => openAdapterTarget(command, targetOptions) };
      return { subject: { kind: "adapter", name, version }, targets: [target], lanes };
    },
  );
}
