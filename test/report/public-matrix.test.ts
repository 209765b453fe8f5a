// npm run matrix
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, repository } from "../support/cli.ts";
import { packageWith } from "../support/packages.ts";
import { result, savedReport } from "./saved-reports.ts";

const commit = "0123456789".repeat(4);

function makeMatrix(folder, ...args) {
  const [checkouts, reports, list, out] = ["checkouts", "reports", "list.json", "site"].map((name) =>
    join(folder, name),
  );
  const tool = ["--import", "tsx", "src/tooling/matrix.ts", checkouts, reports, "--list", list, "--out", out];
  const { status, stderr } = spawnSync(process.execPath, [...tool, ...args], {
    cwd: repository,
    encoding: "utf8",
  });
  return {
    status,
    stderr,
    page: existsSync(out) ? readFileSync(join(out, "index.html"), "utf8") : undefined,
  };
}

test("saved reports of one build and one Pi make the page, without the maker's paths", () => {
  const folder = folderWith({
    "list.json": [
      { repository: "ann/host", version: "1.0.0", npm: "host" },
      { repository: "bob/host", version: "1.0.0", commit },
    ],
  });
  const report = savedReport("host", [
    result("catalog/host-loads/starts", "fail", `${folder}/checkouts/bob+host/a.js throws.`),
  ]);
  const reports = folderWith({ "ann.json": savedReport("host", []), "bob.json": "" });
  symlinkSync(reports, join(folder, "reports"));
  const withBob = (changes) => {
    writeFileSync(join(reports, "bob.json"), JSON.stringify({ ...report, ...changes }));
    return makeMatrix(folder, "--no-run");
  };
  const refusal = (words) => ({ status: 2, stderr: expect.stringMatching(words), page: undefined });
  expect(makeMatrix(folder, "--no-run")).toEqual(refusal(/missing:\n.*bob\.json/));
  expect(withBob({ versions: { ...report.versions, pi: "1.0.3" } })).toEqual(
    refusal(/Pi 1\.0\.3: bob\.json/),
  );
  expect(withBob({ versions: { ...report.versions, build: "abc" } })).toEqual(
    refusal(/build abc.*: bob\.json/),
  );
  expect(withBob({ subject: { ...report.subject, version: "2.0.0" } })).toEqual(refusal(/is of 2\.0\.0/));
  const { page } = withBob({});
  expect(page.match(/pi install [^<]*/g)).toEqual([
    "pi install npm:host@1.0.0",
    `pi install git:github.com/bob/host@${commit}`,
  ]);
  expect([page.includes("{package}/a.js throws."), page.includes(folder)]).toEqual([true, false]);
});

test("a host that takes too long or cannot be run is shown as such, and a second run does only what is left", () => {
  const folder = folderWith({
    "list.json": ["fine", "broken", "slow"].map((owner) => ({ repository: `${owner}/host` })),
    "checkouts/broken/package.json": "{",
    "checkouts/slow/index.js": "export default () => new Promise(() => setInterval(() => {}, 1000));",
    "reports/slow.txt": "Later.",
  });
  symlinkSync(packageWith("fine", ""), join(folder, "checkouts/fine"));
  expect(makeMatrix(folder, "--at-once", "2", "--", "--filter", "host-loads/starts").status).toBe(0);
  const savedAt = () => statSync(join(folder, "reports/fine+host.json")).mtimeMs;
  const first = savedAt();
  expect(existsSync(join(folder, "reports/fine+host.tr"))).toBe(true);

  rmSync(join(folder, "reports/slow.txt"));
  const { page } = makeMatrix(folder, "--minutes", "0.01");
  expect(page.match(/Not run: [^<]*/g)).toEqual([
    expect.stringContaining("{package}/package.json is not valid JSON"),
    "Not run: The run took more than 0.01 minutes.",
  ]);
  expect(savedAt()).toBe(first);
});
