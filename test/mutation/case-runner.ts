// A Stryker test runner whose tests are the conformance cases that an adapter can run.

import { AdapterTarget } from "../../src/live/runner/adapter/adapter-target.ts";
import { loadBoundaryCases, loadSuite } from "../../src/live/runner/cases/suite.ts";
import { runScenario } from "../../src/live/runner/run-scenario.ts";
import { casesReaching, hitsOf, mostTellingFirst, saveCoverage } from "./coverage.ts";
import { compileAdapter, InProcessAdapter } from "./in-process-adapter.ts";
import { hashOf, Journal } from "./journal.ts";

// Instrumented code reads the active mutant here, and counts its hits.
globalThis.__stryker__ ??= {};
const stryker = globalThis.__stryker__;

const casesPerMutant = Number(process.env.MUTATION_CASES ?? Infinity);
const onlyLevel = process.env.MUTATION_LEVEL;

class CaseRunner {
  /** By a hash of their content, so that an edited case is new to the journal. */
  #cases = new Map();
  /** A case that caught one of the last mutants often catches the next. */
  #lastCatchers = [];
  #journal = new Journal();
  #isSpoilt = false;
  #target;
  #adapter;

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    const cases = [...loadSuite("host"), ...loadBoundaryCases()].filter(
      ({ only, requirement }) => only !== "live" && (!onlyLevel || requirement.level === onlyLevel),
    );
    this.#cases = new Map(cases.map((each) => [hashOf([each.given, each.when, each.then]), each]));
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
    for (const [name, each] of this.#cases) {
      stryker.currentTestId = name;
      const start = performance.now();
      const { status, message } = await runScenario(this.#target, each);
      const timeSpentMs = performance.now() - start;
      const outcome = status === "pass" ? "success" : "failed";
      tests.push({ id: name, name: each.id, status: outcome, failureMessage: message, timeSpentMs });
    }
    stryker.currentTestId = undefined;
    saveCoverage(stryker.mutantCoverage.perTest);
    return { status: "complete", tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun({ activeMutant, testFilter, sandboxFileName, mutantActivation }) {
    const reaching = testFilter ?? casesReaching(sandboxFileName, [...this.#cases.keys()]);
    const { key, passed, caughtBy } = this.#journal.entryOf(activeMutant);
    const unmet = new Set(reaching).difference(new Set(passed));
    const likely = [caughtBy, ...this.#lastCatchers].filter((name) => unmet.has(name));
    const names = [...new Set([...likely, ...mostTellingFirst([...unmet], activeMutant.id)])].slice(
      0,
      casesPerMutant,
    );

    const caught = await this.#firstCatch(names, activeMutant.id, mutantActivation === "static");
    if (!caught) {
      this.#journal.record({ key, passed: [...passed, ...names] });
      return { status: "survived", nrOfTests: reaching.length - unmet.size + names.length };
    }
    const { name, message, loops } = caught;
    this.#journal.record({ key, passed, caughtBy: name });
    this.#lastCatchers = [...new Set([name, ...this.#lastCatchers])].slice(0, 4);
    return loops
      ? { status: "timeout", reason: "It loops." }
      : { status: "killed", killedBy: [name], failureMessage: message.slice(0, 200), nrOfTests: 1 };
  }

  async #firstCatch(names, id, isStatic) {
    stryker.activeMutant = id;
    try {
      // Loading the library again is slow, and is needed only around a mutant that runs on loading or did harm.
      if (this.#isSpoilt || isStatic) await this.#target.stop();
      this.#isSpoilt = isStatic;
      for (const name of names) {
        Object.assign(stryker, { hitCount: 0, hitLimit: 1000 + 100 * (hitsOf(name)[id] ?? 0) });
        const { status, message } = await runScenario(this.#target, this.#cases.get(name));
        if (status === "pass") continue;
        this.#isSpoilt = true;
        return { name, message, loops: stryker.hitCount > stryker.hitLimit };
      }
      return undefined;
    } finally {
      Object.assign(stryker, { activeMutant: undefined, hitLimit: undefined });
    }
  }

  async dispose() {
    await this.#target?.close();
  }
}

export const strykerPlugins = [{ kind: "TestRunner", name: "cases", injectableClass: CaseRunner }];
