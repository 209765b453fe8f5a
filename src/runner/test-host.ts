import type { TestReport } from "../../spec/generated/test-report.ts";
import { type IdentifyOptions, identifyHost } from "../host/identity.ts";
import { openPackage } from "../installed/pi-package.ts";
import { findPi } from "../pi/find-pi.ts";
import { PiSetup } from "../pi/pi-setup.ts";
import { openAdapterTarget } from "./adapter/adapter-target.ts";
import { LiveTarget } from "./live-target.ts";
import type { TestOptions } from "./test-options.ts";
import { testSubject } from "./test-run.ts";

export interface TestHostOptions extends TestOptions, IdentifyOptions {
  /** The host's adapter command. Each case then runs on both targets, and fails if either does. */
  adapter?: string[];
}

/** Runs the host suite against a package in real Pi. This runs the package's code. */
export function testHost(location: string, options: TestHostOptions = {}): Promise<TestReport> {
  const hostPackage = openPackage(location);
  return testSubject("host", options, async (targetOptions) => {
    const pi = findPi(options.pi);
    const setup = await PiSetup.create({ ...targetOptions, pi });
    try {
      const live = await identifyHost(setup, hostPackage, options);
      const adapters = options.adapter?.length
        ? [await openAdapterTarget(options.adapter, targetOptions)]
        : [];
      const { name, version } = hostPackage;
      return {
        subject: {
          kind: "host",
          name,
          version,
          ...(live.host.list && { describedAs: `${live.host.name} ${live.host.release}` }),
        },
        targets: [new LiveTarget(live), ...adapters],
        pi,
      };
    } catch (error) {
      await setup.close();
      throw error;
    }
  });
}
