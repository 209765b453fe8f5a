// How often a learnt description foretells what a real launch makes of a role file that learning never saw.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { piTools } from "../../spec/profiles/catalog/vocabulary.ts";
import { readModelledHost } from "../../src/base/descriptions/read-description.ts";
import { identify } from "../../src/base/installed/identity.ts";
import { openPackage } from "../../src/base/installed/pi-package.ts";
import { roleChecker } from "../../src/index.ts";
import { openDriver } from "../../src/live/discovery/open-driver.ts";
import { TrialLaunches } from "../../src/live/discovery/trial-launches.ts";
import { scriptProviders } from "../../src/live/host/scripted-providers.ts";
import { ofFile } from "../../src/live/own-roles/roles-to-launch.ts";
import { findPi } from "../../src/rig/find-pi.ts";
import { PiSetup } from "../../src/rig/pi-setup.ts";
import { defaultTargetOptions } from "../../src/rig/target.ts";
import { namesFor } from "../../src/static/roles/learnt/predict.ts";
import { piPath } from "../support/real-packages.ts";
import { bin, node, withFolder } from "./measure.ts";

const corpus = process.env.ROLECALL_ROLES ?? "";

/** Launches each file alone, by every name that it might have. `tools` is null where no child had its prompt. */
export async function launches(host, description, files) {
  const hostPackage = openPackage(host);
  const setup = await PiSetup.create({ ...defaultTargetOptions, pi: findPi(piPath()) });
  try {
    const identity = identify(hostPackage, { description });
    const driver = await openDriver(setup, hostPackage, identity, { needsDriving: false, guesses: false });
    const trials = new TrialLaunches(driver);
    const subjects = files.map((file) => ofFile(file));
    await driver.beginCase();
    const known = await (await driver.session()).probe("models", {});
    await driver.stop();
    scriptProviders(
      setup,
      known,
      [],
      subjects.flatMap(({ models }) => models),
    );
    const launch = async ({ path, name, mark }) => {
      await driver.beginCase();
      setup.scratch.write(join(setup.scratch.expand(trials.folder), basename(path)), readFileSync(path));
      const written = /^name: *(.+)/m.exec(readFileSync(path, "utf8"))?.[1];
      const names = new Set(namesFor(basename(path, ".md"), name, written).map(([, each]) => each));
      let said = "";
      for (const each of names) {
        const trial = await trials.run([each], { project: trials.folder.startsWith("{cwd}") });
        const { child } = trial.jobs[0] ?? {};
        if (trial.failure) await driver.stop();
        if (child && [child.prompt, child.messages].join().includes(mark ?? ""))
          return { path, name: each, tools: piTools.filter((tool) => child.tools.includes(tool)) };
        said ||= trial.said;
      }
      return { path, tools: null, said };
    };
    const seen = [];
    for (const subject of subjects) {
      const first = await launch(subject);
      // A host may cap its children, so a refusal counts only while a plain role launches.
      if (first.tools || (await trials.launchNew(trials.folder, { name: "lookout" })).works) seen.push(first);
      else seen.push(await driver.stop().then(() => launch(subject)));
    }
    return seen;
  } finally {
    await setup.close();
  }
}

/** An error says what the child gets, so it counts as false unless the whole prediction was right. */
export async function judged(host, { path, tools }) {
  const checker = await roleChecker(path, { hosts: [host] });
  const { diagnostics, readings } = checker.check(readFileSync(path, "utf8"));
  const [{ loads, tools: foretold, unlearnt }] = readings;
  const isUnknown = loads && (unlearnt !== undefined || foretold === null);
  const isRight = String(loads ? foretold?.toSorted() : null) === String(tools?.toSorted() ?? null);
  const verdict = isUnknown ? "unknown" : isRight ? "right" : "wrong";
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return { verdict, errors, hasFalseError: errors.length > 0 && verdict !== "right", readings };
}

export default function learnt() {
  const checkouts = process.env.ROLECALL_BENCH_HOSTS;
  const name = "files foretold by a learnt description";
  if (!checkouts) return [{ name, skipped: "ROLECALL_BENCH_HOSTS is not set" }];
  if (!existsSync(corpus)) return [{ name, skipped: "ROLECALL_ROLES names no folder" }];
  const files = globSync("**/*.md", { cwd: corpus, absolute: true }).sort();
  return withFolder(async (folder) => {
    const rows = [];
    for (const each of readdirSync(checkouts)) {
      const [host, draft] = [join(checkouts, each), join(folder, `${each}.yaml`)];
      const args = ["test", "host", host, "--filter", "host-loads", "--draft", draft, "--pi", piPath()];
      await node([bin, ...args], /forms of a role was learnt/);
      const seen = await launches(host, draft, files);
      const described = readModelledHost(draft);
      const results = await Promise.all(seen.map((launch) => judged(described, launch)));
      const count = (wanted) => results.filter(({ verdict }) => verdict === wanted).length;
      rows.push(
        {
          name: `${each}: share of ${name}`,
          ratio: count("right") / files.length,
          target: 0.95,
          atLeast: true,
          detail: `${count("right")} right, ${count("unknown")} unknown, ${count("wrong")} wrong`,
        },
        {
          name: `${each}: files with a false error`,
          ratio: results.filter(({ hasFalseError }) => hasFalseError).length,
          target: 0,
          detail: `${results.filter(({ errors }) => errors.length > 0).length} have an error`,
        },
      );
    }
    return rows;
  });
}
