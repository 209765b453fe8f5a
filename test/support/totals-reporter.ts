/** Names every test that was skipped, then ends the output with one line of totals. */
export default class TotalsReporter {
  onTestRunEnd(modules, unhandledErrors) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const inState = (state) => tests.filter((test) => test.result().state === state);
    const brokenModules = modules.filter((module) => module.errors().length > 0);
    const failed = inState("failed").length + brokenModules.length + unhandledErrors.length;
    const skipped = inState("skipped");
    for (const test of skipped)
      console.log(`skipped: ${test.fullName} (${test.result().note ?? "no reason"})`);
    if (skipped.length > 0) console.log(`${skipped.length} skipped`);
    console.log(`${inState("passed").length} passed, ${failed} failed`);
  }
}
