// The files beside this one were written by the first release, and are never remade.
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";

const stored = (name) => fileURLToPath(new URL(name, import.meta.url));

test("a host description of version 1 drives its host, with its own listing and claims", async () => {
  const run = await rolecall([
    ...[
      "test",
      "host",
      "reference:role-packs",
      "--pi",
      piPath(),
      "--format",
      "json",
      "--revision",
      "2026-12",
    ],
    ...[
      "--description",
      stored("host-description-1.yaml"),
      "--filter",
      "catalog/description-kept/folded-block",
    ],
  ]);
  const { summary, driving } = run.json();
  expect(summary).toMatchObject({ pass: 1, exitCode: 0 });
  expect(summary.profiles.map(({ profile }) => profile)).toEqual(["catalog", "role-packs"]);
  expect(driving).toContainEqual({ topic: "listing", text: "subagents_list", origin: "given" });
});

test("a test report of version 1 is rendered", async () => {
  const { stdout } = await rolecall(["report", stored("test-report-1.json"), "--format", "junit"]);
  expect(stdout.match(/<testcase /g)).toHaveLength(3);
});

test("a case file of version 1 runs", async () => {
  const run = await rolecall([
    "test",
    "adapter",
    "--cases",
    stored("case-file-1.json"),
    "--format",
    "json",
    "--",
    "reference",
  ]);
  expect(run.json().summary).toMatchObject({ total: 2, pass: 2 });
});
