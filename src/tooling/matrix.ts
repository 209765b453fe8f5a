// npm run matrix -- CHECKOUTS REPORTS
// Remakes docs/matrix from the hosts of conformance/public-hosts.yaml. This runs their code.
import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import which from "which";
import { parse } from "yaml";
import type { TestReport } from "../../spec/generated/test-report.ts";
import { UsageError } from "../base/errors.ts";
import { putScratchFile } from "../base/files/write-file.ts";
import { groupBy } from "../base/group-by.ts";
import { isObject } from "../base/json.ts";
import { summarise } from "../live/runner/results/summary.ts";
import { packagePath } from "../package-root.ts";
import { matrixFiles } from "../report/matrix/files.ts";
import { dateOfFile, readSavedReport, type SavedReport } from "../report/matrix/rows.ts";
import { savedTraceOf } from "../report/timeline/read-traces.ts";
import { openBrowser } from "./browser.ts";
import { piPath, realHosts } from "./real-packages.ts";

interface ListedHost extends Pick<SavedReport, "npm" | "installAdvice"> {
  /** On GitHub, as `owner/name`. */
  repository: string;
  name?: string;
  version?: string;
  commit?: string;
  installed?: string;
}

interface Options {
  list: string;
  pi: string;
  atOnce: number;
  minutes: number;
  run: boolean;
  out?: string;
}

/** A listed host, and where its files are. */
interface Host extends ListedHost {
  folder: string;
  reportFile: string;
  traceFolder: string;
  /** Says why the host has no report. */
  excuseFile: string;
}

type Versions = TestReport["versions"];

function hostsOf(checkouts: string, reports: string, { list }: Options): Host[] {
  const listed: ListedHost[] = parse(readFileSync(list, "utf8"));
  return listed.map((host) => {
    const names = [host.repository.replace("/", "+"), dirname(host.repository)];
    const placeIn = (folder: string, endings: string[]): string => {
      const places = names.map((name) => resolve(folder, name));
      return String(
        places.find((place) => endings.some((ending) => existsSync(place + ending))) ?? places[0],
      );
    };
    const saved = placeIn(reports, [".json", ".txt"]);
    return {
      ...host,
      folder: realHosts()[host.installed ?? ""] ?? placeIn(checkouts, [""]),
      reportFile: `${saved}.json`,
      traceFolder: `${saved}.tr`,
      excuseFile: `${saved}.txt`,
    };
  });
}

/** A shell leaves an empty file where a run by hand was cut off. */
const hasReport = ({ reportFile }: Host): boolean =>
  Boolean(statSync(reportFile, { throwIfNoEntry: false })?.size);

/** In a process of its own, which a deadline can end. rolecall then ends its Pi. */
function testHost(
  args: string[],
  pi: string,
  minutes: number,
): Promise<{ report: string } | { excuse: string }> {
  const state = mkdtempSync(join(tmpdir(), "rolecall-matrix-"));
  const command = [packagePath("dist/rolecall.js"), "test", "host", ...args, "--pi", pi, "--format", "json"];
  const options = {
    env: { ...process.env, ROLECALL_STATE_DIR: state },
    timeout: Math.ceil(minutes * 60_000),
    maxBuffer: 2 ** 28,
  };
  return new Promise((settle) => {
    execFile(process.execPath, command, options, (error, stdout, stderr) => {
      rmSync(state, { recursive: true, force: true });
      if (error?.killed) settle({ excuse: `The run took more than ${minutes} minutes.` });
      else if (stdout.trimEnd().endsWith("\n}")) settle({ report: stdout });
      else
        settle({
          excuse: stderr.trim().slice(-600) || `rolecall ended with ${error?.signal ?? error?.code}.`,
        });
    });
  });
}

function checkAlike(made: [who: string, versions: Versions][]): void {
  const kinds = groupBy(
    made,
    ([, { rolecall, build = "unknown", revision = "none", pi }]) =>
      `rolecall ${rolecall}, build ${build.slice(0, 12)}, revision ${revision}, Pi ${pi}`,
  );
  if (kinds.size <= 1) return;
  const lines = [...kinds].map(([kind, all]) => `${kind}: ${all.map(([who]) => who).join(", ")}`);
  throw new UsageError(
    [
      "A matrix is made with one build and one Pi. Delete the reports that differ, and run again.",
      ...lines,
    ].join("\n"),
  );
}

const versionsIn = (hosts: Host[]): [string, Versions][] =>
  hosts
    .filter(hasReport)
    .map(({ reportFile }) => [basename(reportFile), readSavedReport(reportFile).report.versions]);

async function runHosts(waiting: Host[], all: Host[], passedOn: string[], options: Options): Promise<void> {
  const { pi, minutes, atOnce } = options;
  // No host is blamed for a Pi or an option that does not work, and none is run for a matrix that would be refused.
  const trial = await testHost(["reference:role-packs", ...passedOn, ...onlyLoading(passedOn)], pi, 5);
  if ("excuse" in trial) throw new UsageError(trial.excuse);
  const { versions }: TestReport = JSON.parse(trial.report);
  checkAlike([["this run", versions], ...versionsIn(all)]);

  async function work(): Promise<void> {
    for (let host = waiting.shift(); host; host = waiting.shift()) {
      rmSync(host.traceFolder, { recursive: true, force: true });
      const outcome = await testHost([host.folder, "--trace", host.traceFolder, ...passedOn], pi, minutes);
      if ("report" in outcome) putScratchFile(host.reportFile, outcome.report);
      else putScratchFile(host.excuseFile, outcome.excuse);
      console.error(`${host.repository}: ${"report" in outcome ? "tested" : outcome.excuse}`);
    }
  }
  await Promise.all(Array.from({ length: atOnce }, work));
}

const onlyLoading = (passedOn: string[]): string[] =>
  passedOn.includes("--filter") ? [] : ["--filter", "catalog/host-loads/starts"];

/** Keeps the paths of whoever runs this out of the page, even one that a long message cut short. */
function withoutPaths<Data>(data: Data, { folder }: Host): Data {
  const real = existsSync(folder) ? realpathSync(folder) : folder;
  const hidden = (text: string): string =>
    text
      .replaceAll(real, "{package}")
      .replaceAll(folder, "{package}")
      .replace(/(?<![\w.}:/-])(?:file:\/\/|~)?\/[^\s"']*\/(?=node_modules\/|dist\/in-pi\/)/g, "")
      .replaceAll(packagePath(), "")
      .replaceAll(join(tmpdir(), "rolecall-"), "{temp}/rolecall-")
      .replace(/(?<=\s)\/[^\s"\\]* (?=\[…\])/g, "");
  return JSON.parse(JSON.stringify(data), (_key, value) => {
    if (typeof value === "string") return hidden(value);
    // A key may be a path too.
    return isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [hidden(key), item]))
      : value;
  });
}

function savedOf(host: Host, versions: Versions): SavedReport {
  const { repository, name = repository, version, commit, npm, installAdvice, reportFile, excuseFile } = host;
  const subject = { kind: "host" as const, name, repository: `github.com/${repository}`, commit };
  if (!hasReport(host)) {
    const summary = summarise({ results: [], suite: [], profiles: [], strict: false, staleBaseline: [] });
    return {
      report: { version: 3, subject: { ...subject, version }, versions, notes: [], results: [], summary },
      traceOf: () => undefined,
      date: dateOfFile(excuseFile),
      whyNotRun: withoutPaths(readFileSync(excuseFile, "utf8").trim(), host) || "No reason was given.",
      npm,
      installAdvice,
    };
  }
  const { report, date } = readSavedReport(reportFile);
  const tested = report.subject;
  if ((version && tested.version !== version) || (commit && (tested.commit ?? commit) !== commit))
    throw new UsageError(
      `${reportFile} is of ${[tested.version, tested.commit].join(" ").trim()}, but the list has ${repository} at ${[version, commit].join(" ").trim()}.`,
    );
  // A trace is known by its failure's message as that was saved.
  const asSaved = new Map(report.results.map((result) => [result.id, result]));
  const traceOf = savedTraceOf(host.traceFolder);
  return {
    report: withoutPaths({ ...report, subject: { ...tested, ...subject } }, host),
    traceOf: (result) => {
      const trace = traceOf(asSaved.get(result.id) ?? result);
      return trace && withoutPaths(trace, host);
    },
    date,
    npm,
    installAdvice,
  };
}

async function takePicture(folder: string): Promise<void> {
  const browser = await openBrowser(process.env.CHROMIUM || which.sync("chromium"));
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  await page.screenshot({ path: join(folder, "page.png") });
  await browser.close();
}

async function makeMatrix(
  checkouts: string,
  reports: string,
  passedOn: string[],
  options: Options,
): Promise<void> {
  const hosts = hostsOf(checkouts, reports, options);
  const waiting = hosts.filter((host) => !hasReport(host) && !existsSync(host.excuseFile));
  const lacking = waiting.flatMap(({ folder, reportFile }) =>
    !options.run ? reportFile : existsSync(folder) ? [] : folder,
  );
  if (lacking.length > 0) throw new UsageError(["These are missing:", ...lacking].join("\n"));
  if (waiting.length > 0) await runHosts(waiting, hosts, passedOn, options);

  const made = versionsIn(hosts);
  checkAlike(made);
  const [, versions] = made[0] ?? [];
  if (!versions) throw new UsageError(`No host could be run. The .txt files in ${reports} say why.`);
  const files = matrixFiles(hosts.map((host) => savedOf(host, versions)));
  const out = options.out ?? packagePath("docs/matrix");
  if (!options.out) rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  for (const [name, content] of files) writeFileSync(join(out, name), content);
  if (!options.out) await takePicture(out);
}

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0.");
}

const program: Command = new Command("npm run matrix --")
  .argument(
    "<checkouts>",
    "holds each listed host at its commit, with its dependencies, as OWNER+NAME or OWNER",
  )
  .argument(
    "<reports>",
    "keeps each host's NAME.json and its traces in NAME.tr, or in NAME.txt why it was not run; a host that has either is not run again",
  )
  .argument("[options...]", "after a second --, options for rolecall test host")
  .option("--at-once <n>", "how many hosts run at a time", (text) => Math.ceil(positive(text)), 1)
  .option("--minutes <n>", "the deadline of one host", positive, 120)
  .option("--no-run", "only use what the reports folder holds")
  .option("--pi <path>", "the Pi to use", piPath())
  .option("--list <file>", "the hosts", packagePath("conformance/public-hosts.yaml"))
  .option("--out <dir>", "write the page and badges there, in place of docs/matrix")
  .action(makeMatrix);

await program.parseAsync().catch((error) => {
  if (!(error instanceof UsageError)) throw error;
  program.error(error.message, { exitCode: 2 });
});
