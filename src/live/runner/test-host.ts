import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import hostedGitInfo from "hosted-git-info";
import type { Feature } from "../../../spec/generated/case-file.ts";
import type { TestReport } from "../../../spec/generated/test-report.ts";
import { type IdentifyOptions, identify } from "../../base/installed/identity.ts";
import { openPackage } from "../../base/installed/pi-package.ts";
import { findPi } from "../../rig/find-pi.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import type { Target } from "../../rig/target.ts";
import { featuresOf, findFeatures } from "../discovery/features.ts";
import { openDriver } from "../discovery/open-driver.ts";
import { RememberedDiscovery } from "../discovery/remembered-discovery.ts";
import { drivingFacts, saveDraft } from "../host/driving-facts.ts";
import { learn } from "../learning/learn.ts";
import { openAdapterTarget } from "./adapter/adapter-target.ts";
import { LiveTarget } from "./live-target.ts";
import type { TestOptions } from "./test-options.ts";
import { testSubject } from "./test-run.ts";

export interface TestHostOptions extends TestOptions, IdentifyOptions {
  /** The host's adapter command. Each case then runs on both targets, and fails if either does. */
  adapter?: string[];
  /** False leaves out of the draft how the host reads a role, which takes many launches to learn. */
  learn?: boolean;
  /** With `remember`: finds out again how to drive the host, although its files have not changed. */
  rediscover?: boolean;
}

/** Runs the host suite against a package in real Pi. This runs the package's code. */
export function testHost(location: string, options: TestHostOptions = {}): Promise<TestReport> {
  const hostPackage = openPackage(location);
  const { draft, onCase } = options;
  const target = [hostPackage.folder, ...(options.adapter ?? [])];
  return testSubject("host", { ...options, target }, async (targetOptions, chosen) => {
    const identity = identify(hostPackage, options);
    const pi = findPi(options.pi);
    const setup = await PiSetup.create({ ...targetOptions, pi });
    const begun: { name: string; at: number }[] = [];
    function begin(name: string): void {
      begun.push({ name, at: performance.now() });
      onCase?.(name, 0, chosen.length);
    }
    try {
      begin("finding out how to drive the host");
      const needsDriving = draft !== undefined || chosen.some((id) => !id.startsWith("catalog/host-loads/"));
      const memory =
        options.remember && needsDriving && !draft
          ? new RememberedDiscovery(setup, hostPackage, identity, options)
          : undefined;
      if (options.rediscover) memory?.forget();
      const driver =
        memory?.recall() ??
        (await openDriver(setup, hostPackage, identity, { needsDriving, guesses: !draft }));
      memory?.keep([driver]);
      const learns = draft && options.learn !== false && !existsSync(draft);
      if (learns) begin("learning how the host reads a role");
      const { learnt = driver.host.learnt, note = [] } = learns ? await learn(driver) : {};
      const adapters = options.adapter?.length
        ? [await openAdapterTarget(options.adapter, targetOptions)]
        : [];
      const { host } = driver;
      const isDescribed = host.list && [identity.given.list, identity.builtIn?.list].includes(host.list);
      const another = async (): Promise<LiveTarget> =>
        new LiveTarget(driver.copyIn(await PiSetup.create({ ...targetOptions, pi })));
      // The cases of direct tasks and of delivery count what runs at once, and a kept folder must be the only one.
      const staysAlone =
        adapters.length > 0 || host.tasks || host.artifacts || targetOptions.keepScratch || !driver.mayLoad;
      const aboutJobs =
        "--jobs has no effect with an adapter, with --keep, or on a host of direct tasks or artifacts.";
      async function prepare(copies: Target[], features: Feature[], cases: number): Promise<void> {
        begin("finding its modes and keys");
        const drivers = copies.map((copy) => (copy as LiveTarget).driver);
        await findFeatures(drivers, features, cases);
        memory?.keep(drivers);
        begin("running the cases");
      }
      return {
        lanes: { prepare, ...(!staysAlone && { another, jobs: options.jobs }) },
        subject: {
          kind: "host",
          name: hostPackage.name,
          version: hostPackage.version,
          ...commitOf(hostPackage.folder),
          ...(isDescribed && { describedAs: `${host.name} ${host.release}` }),
        },
        targets: [new LiveTarget(driver), ...adapters],
        pi,
        notes: staysAlone && (options.jobs ?? 1) > 1 ? [aboutJobs] : [],
        conclude: () => ({
          driving: drivingFacts(driver.host, identity),
          ...(needsDriving && { features: featuresOf(driver) }),
          ...(options.timed && {
            phases: begun.map(({ name, at }, index) => ({
              name,
              seconds: Math.round((begun[index + 1]?.at ?? performance.now()) - at) / 1000,
            })),
          }),
          notes:
            draft && driver.host.launch ? [note, saveDraft(draft, { ...driver.host, learnt })].flat() : [],
        }),
      };
    } catch (error) {
      await setup.close();
      throw error;
    }
  });
}

function commitOf(folder: string): Pick<TestReport["subject"], "commit" | "repository" | "hasChanges"> {
  if (!existsSync(join(folder, ".git"))) return {};
  const git = (...args: string[]) =>
    spawnSync("git", ["--no-optional-locks", ...args], { cwd: folder, encoding: "utf8" });
  const commit = git("rev-parse", "--verify", "HEAD").stdout?.trim();
  if (!commit) return {};
  const { status, stdout } = git("status", "--porcelain", "-z", "--untracked-files=normal");
  // A new file that is still empty is where the shell sends this report.
  const isOutput = (entry: string): boolean =>
    entry.startsWith("?? ") && statSync(join(folder, entry.slice(3)), { throwIfNoEntry: false })?.size === 0;
  const hasChanges = status !== 0 || stdout.split("\0").some((entry) => entry !== "" && !isOutput(entry));
  // Not package.json's, which a fork often leaves as it was. The address itself may hold a password.
  const origin = hostedGitInfo.fromUrl(git("remote", "get-url", "origin").stdout.trim());
  const repository = origin?.user && `${origin.domain}/${origin.user}/${origin.project}`;
  return {
    commit,
    ...(repository && /^[\w.~/-]+$/.test(repository) && { repository }),
    ...(hasChanges && { hasChanges }),
  };
}
