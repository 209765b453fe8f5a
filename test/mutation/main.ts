// npm run mutation -- [--fresh] [--musts] [--cases N] [FOLDER | FOLDER/FILE]...   docs/suite.md explains it.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../../src/package-root.ts";
import { journalFile } from "./journal.ts";
import { scoreTable, survivorLines } from "./score.ts";

/** Folders that are no part of the library: the code around it, and what is generated. */
const outside = ["adapter", "generated", "hosts", "launcher", "model-pack"];

const here = packagePath("test/mutation");
const reports = join(here, "reports");
const library = readdirSync(packagePath("reference")).filter((folder) => !outside.includes(folder));
const { values, positionals } = parseArgs({
  options: { fresh: { type: "boolean" }, musts: { type: "boolean" }, cases: { type: "string" } },
  allowPositionals: true,
});
const unknown = positionals.find(
  (path) => !library.includes(path.split("/")[0]) || !existsSync(packagePath("reference", path)),
);
if (unknown) {
  console.error(`${unknown} is no folder or file of the reference library: ${library.join(", ")}.`);
  process.exit(2);
}

if (values.cases !== undefined && !/^[1-9]\d*$/.test(values.cases)) {
  console.error("--cases takes a whole number above 0.");
  process.exit(2);
}

if (!existsSync(join(here, "node_modules"))) {
  const shell = process.platform === "win32";
  execFileSync("npm", ["ci", "--no-audit", "--no-fund"], { cwd: here, stdio: ["ignore", 2, 2], shell });
}
const { Stryker } = await import("@stryker-mutator/core");

if (values.fresh) rmSync(journalFile, { force: true });
if (values.cases) process.env.MUTATION_CASES = values.cases;
if (values.musts) process.env.MUTATION_LEVEL = "MUST";
process.chdir(packagePath());
const mutants = await new Stryker({
  mutate: (positionals.length > 0 ? positionals : library).map((path) =>
    path.endsWith(".ts") ? `reference/${path}` : `reference/${path}/**/*.ts`,
  ),
  ignorePatterns: ["/*", "!/reference", "!/spec"],
  plugins: [join(here, "case-runner.ts")],
  testRunner: "cases",
  testRunnerNodeArgs: ["--import", import.meta.resolve("tsx")],
  coverageAnalysis: "perTest",
  concurrency: 1,
  // Generous, so that a busy machine does not turn a survivor into a timeout.
  timeoutMS: 10_000,
  timeoutFactor: 2,
  reporters: ["progress-append-only", "html"],
  htmlReporter: { fileName: join(reports, "mutation.html") },
  tempDirName: join(reports, "sandboxes"),
  symlinkNodeModules: false,
  disableTypeChecks: false,
  // Stryker cannot read a tsconfig with TypeScript 7, and needs none here.
  tsconfigFile: "none.json",
}).runMutationTest();

writeFileSync(join(reports, "survivors.txt"), `${survivorLines(mutants).join("\n")}\n`);
const unsettled = mutants.filter(
  (each) => each.status === "Survived" && !each.static && each.testsCompleted < each.coveredBy.length,
);
console.log(`\n${scoreTable(mutants)}\n\nThe survivors are in test/mutation/reports.`);
if (values.cases) console.log(`At least ${unsettled.length} have not yet met every case that reaches them.`);
