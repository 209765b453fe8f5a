// A Stryker test runner whose tests are the conformance cases that an adapter can run.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { runScenario } from "../../src/runner/run-scenario.ts";
import { loadBoundaryCases, loadSuite } from "../../src/runner/suite.ts";
import { AdapterTarget } from "../../src/targets/adapter/adapter-target.ts";
import { survivedCases } from "./earlier-run.ts";
import { compileAdapter, InProcessAdapter } from "./in-process-adapter.ts";

// Instrumented code reads the active mutant here, and counts its hits.
globalThis.__stryker__ ??= {};
const stryker = globalThis.__stryker__;

// An edited case gets a new name, so that an incremental run does not trust its earlier results.
const nameOf = ({ id, given, when, then }) =>
  `${id} ${createHash("sha256")
    .update(JSON.stringify([given, when, then]))
    .digest("hex")
    .slice(0, 8)}`;

// In the sandbox, as Stryker starts a new worker after a mutant that hangs.
const coverageFile = "coverage.json";

/** For a mutant that runs on loading: the cases that run any code of its file, if there are such. */
function casesReaching(file) {
  const ids = [...readFileSync(file, "utf8").matchAll(/stryMutAct_\w+\("(\d+)"\)/g)].map(([, id]) => id);
  const perCase = Object.entries(JSON.parse(readFileSync(coverageFile, "utf8")));
  const names = perCase.filter(([, hits]) => ids.some((id) => id in hits)).map(([name]) => name);
  return names.length > 0 ? names : undefined;
}

class CaseRunner {
  /** By name. The case that caught the last mutant comes first, as it often catches the next. */
  #cases = new Map();
  #order = [];
  #target;
  #adapter;
  #survived = survivedCases();
  #isSpoilt = false;

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    const cases = [...loadSuite("host"), ...loadBoundaryCases()].filter(({ only }) => only !== "live");
    this.#cases = new Map(cases.map((each) => [nameOf(each), each]));
    this.#order = [...this.#cases.keys()];
    const load = await compileAdapter(process.cwd());
    this.#target = new AdapterTarget(() => {
      // What runs on loading belongs to no one case.
      const { currentTestId } = stryker;
      stryker.currentTestId = undefined;
      this.#adapter = new InProcessAdapter(load());
      stryker.currentTestId = currentTestId;
      return this.#adapter;
    }, false);
    for (const event of ["uncaughtException", "unhandledRejection"])
      process.on(event, (error) => this.#adapter?.crash("exited", String(error)));
  }

  async dryRun() {
    const tests = [];
    for (const name of this.#order) {
      stryker.currentTestId = name;
      const start = performance.now();
      const { status, message } = await this.#run(name);
      const outcome = { pass: "success", "not-applicable": "skipped" }[status] ?? "failed";
      const timeSpentMs = performance.now() - start;
      tests.push({ id: name, name, status: outcome, failureMessage: message, timeSpentMs });
    }
    stryker.currentTestId = undefined;
    writeFileSync(coverageFile, JSON.stringify(stryker.mutantCoverage.perTest));
    return { status: "complete", tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun({ activeMutant, testFilter, hitLimit, sandboxFileName, mutantActivation }) {
    const covering = new Set(testFilter ?? casesReaching(sandboxFileName) ?? this.#order);
    const survived = this.#survived(activeMutant);
    const names = this.#order.filter((name) => covering.has(name) && !survived.has(name));
    Object.assign(stryker, { activeMutant: activeMutant.id, hitLimit, hitCount: 0 });
    try {
      // Loading the library again is slow, and is needed only around a mutant that runs on loading or did harm.
      if (this.#isSpoilt || mutantActivation === "static") await this.#target.stop();
      this.#isSpoilt = mutantActivation === "static";
      for (const [index, name] of names.entries()) {
        const { status, message } = await this.#run(name);
        if (status === "pass" || status === "not-applicable") continue;
        this.#isSpoilt = true;
        if (stryker.hitCount > hitLimit) return { status: "timeout", reason: "It loops." };
        this.#order = [name, ...this.#order.filter((other) => other !== name)];
        const failureMessage = message.slice(0, 200);
        return { status: "killed", killedBy: [name], failureMessage, nrOfTests: index + 1 };
      }
      return { status: "survived", nrOfTests: names.length };
    } finally {
      Object.assign(stryker, { activeMutant: undefined, hitLimit: undefined });
    }
  }

  async dispose() {
    await this.#target?.close();
  }

  // Without its twin and the cases that it needs, which could only catch more.
  #run(name) {
    return runScenario(this.#target, this.#cases.get(name));
  }
}

export const strykerPlugins = [{ kind: "TestRunner", name: "cases", injectableClass: CaseRunner }];
