import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { validateTestReport } from "../../spec/generated/validators/test-report.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { herdrCheckout, installed, piPath, piVersions, realHosts } from "../support/real-packages.ts";
import { idsWith, resultOf } from "../support/reports.ts";

const baselines = {
  "pi-subagents": "pi-subagents",
  "@tintinweb/pi-subagents": "tintinweb-pi-subagents",
  "pi-example": "pi-example",
};

const baseline = (name) => ["--baseline", join(repository, "conformance/baselines", `${name}.json`)];

async function testHost(dir, args, { piVersion = "latest", ...options } = {}) {
  const run = await rolecall(
    ["test", "host", dir, "--pi", piPath(piVersion), "--format", "json", ...args],
    options,
  );
  expect(run.stderr).toBe("");
  return { code: run.code, report: run.json() };
}

/** A baseline also lists the cases that a known failure keeps from being judged. */
const surprisesIn = ({ results }) =>
  results
    .filter(({ status, baselineReason }) => (status === "fail" || status === "error") && !baselineReason)
    .map(({ id, message }) => `${id}: ${message}`);

describe.each(piVersions)("on Pi %s", (piVersion) => {
  const { version } = JSON.parse(
    readFileSync(installed(piVersion, "@earendil-works/pi-coding-agent/package.json"), "utf8"),
  );

  // Every case launches a child, so the older Pi gets a sample: those that depend most on Pi itself.
  const sample =
    piVersion === "latest"
      ? []
      : [
          "/pattern",
          "/launch-with-one",
          "answer-arrives/plain",
          "parent/abort",
          // The example host of the older Pi never gets to send SIGKILL, and has no baseline of its own.
          "!deaf-child",
          "no-success/provider",
        ].flatMap((text) => ["--filter", text]);

  test.each(Object.entries(baselines))("%s gives exactly its baseline", async (name, file) => {
    const { code, report } = await testHost(realHosts(piVersion)[name], [...baseline(file), ...sample], {
      piVersion,
    });
    expect(surprisesIn(report)).toEqual([]);
    expect(report.summary.staleBaseline).toEqual([]);
    expect(report.summary.pass).toBeGreaterThan(sample.length > 0 ? 3 : 100);
    expect(report.versions).toMatchObject({ pi: version, node: process.versions.node });
    expect(report.subject.describedAs).toContain(name);
    expect(validateTestReport(report)).toBe(true);
    expect(code).toBe(0);
  });

  test("reference:role-packs passes every case of its profiles", async () => {
    const { code, report } = await testHost(
      "reference:role-packs",
      sample.length > 0 ? [...sample, "--filter", "role-packs/"] : ["--strict"],
      { piVersion },
    );
    expect(report.results.filter(({ status }) => status !== "pass" && status !== "not-applicable")).toEqual(
      [],
    );
    const onAll = sample.length > 0 ? "partial" : "conformant";
    expect(report.summary.profiles.map(({ verdict }) => verdict)).toEqual([onAll, onAll, "conformant"]);
    expect(code).toBe(0);
  });

  test("pi-herdr-agents 1.3.0 keeps discovery, and fails on bundled roles, CRLF and ignored limits", async (context) => {
    const { code, report } = await testHost(herdrCheckout(context), baseline("pi-herdr-agents-1.3.0"), {
      piVersion,
    });
    expect(report.summary).toMatchObject({ fail: 0, error: 0, staleBaseline: [] });
    expect([
      "delegation/stop-ends-child/is-no-success",
      // The host leaves the pane open if Pi quits while the host is polling that pane.
      "delegation/background-child-accounted-for/quit",
    ]).toEqual(expect.arrayContaining(idsWith(report, "not-observable")));
    const failed = idsWith(report, "expected-failure");
    expect(failed).toEqual(
      expect.arrayContaining([
        "role-packs/bundles-no-roles/empty-catalog",
        "catalog/crlf/whole-file",
        "catalog/tool-limit-kept/block-list",
      ]),
    );
    expect(
      failed.filter((id) =>
        /discovery|synchronous|paths|registered|identity\/n|duplicates-disabled|overrides\//.test(id),
      ),
    ).toEqual([]);
    expect(
      resultOf(report, "catalog/tool-limit-kept/launch-block-list").evidence.observed.launch.child.tools,
    ).toEqual(expect.arrayContaining(["bash", "write"]));
    expect(report.notes.join()).toContain("stand-in for herdr");
    expect(code).toBe(0);
  });
});

test.each(Object.entries(baselines))(
  "%s gives the same MUST results with its description withheld",
  async (name, file) => {
    // Those that rest most on what discovery finds: the folders, the form of a role and the limit.
    const musts = [
      "valid-roles-listed/",
      "every-location-read/",
      "project-overrides-user/",
      "tool-limit-kept/launch",
    ];
    const args = [
      "--draft",
      "host.yaml",
      "--no-learn",
      ...musts.flatMap((text) => ["--filter", `catalog/${text}`]),
      ...baseline(file),
    ];
    const { code, report } = await testHost(realHosts()[name], args, { cwd: folderWith() });
    expect(report.driving.filter(({ origin }) => origin !== "discovered")).toEqual([]);
    expect(report.summary).toMatchObject({ fail: 0, error: 0, "not-observable": 0, staleBaseline: [] });
    expect(report.summary.pass).toBeGreaterThan(10);
    expect(code).toBe(0);
  },
);

test("a fork under another name is driven, but is not taken for the host that it comes from", async () => {
  const fork = folderWith({
    "package.json": { name: "my-own-agents", version: "7.0.0", pi: { extensions: ["./index.ts"] } },
  });
  cpSync(realHosts()["pi-example"], fork, { recursive: true });
  const { code, report } = await testHost(fork, ["--filter", "every-location-read"]);
  expect(report.subject).toEqual({ kind: "host", name: "my-own-agents", version: "7.0.0" });
  expect([code, report.summary.pass]).toEqual([0, 5]);

  const named = await testHost(fork, ["--filter", "host-loads", "--description", "pi-example"]);
  expect(named.report.subject.describedAs).toBe("pi-example 1.11.0");
});

test("a host and its adapter give one verdict, each on the profiles that it claims", async () => {
  const filters = ["catalog/crlf/whole-file", "role-packs/overrides/user-over-pack"].flatMap((id) => [
    "--filter",
    id,
  ]);
  const run = await rolecall([
    "test",
    "host",
    realHosts()["pi-subagents"],
    "--pi",
    piPath(),
    "--format",
    "json",
    ...filters,
    "--filter",
    "catalog/bom/",
    "--",
    "reference",
  ]);
  expect(run.json().results.map(({ status }) => status)).toEqual(["pass", "fail", "pass"]);
});
