import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { knownHost } from "../../src/base/installed/identity.ts";
import { openPackage } from "../../src/base/installed/pi-package.ts";
import { check } from "../../src/index.ts";
import { openLiveTarget } from "../../src/live/runner/live-target.ts";
import { findPi } from "../../src/rig/find-pi.ts";
import { exportCases, startPi } from "../../src/testing.ts";
import { repository, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { completionsIn } from "./support.ts";

const liveCases = exportCases({
  profiles: ["artifacts", "delivery"],
  boundaries: false,
}).caseFile.cases.filter(({ only }) => only !== "adapter");

async function ranOn(piVersion, ids = []) {
  const filters = ids.flatMap((id) => ["--filter", id]);
  const run = await rolecall([
    "test",
    "host",
    "reference:artifacts",
    "--pi",
    piPath(piVersion),
    "--format",
    "json",
    ...filters,
  ]);
  const ran = run.json().results.filter(({ status }) => status !== "not-applicable");
  expect(ran.filter(({ status }) => status !== "pass")).toEqual([]);
  return ran.map(({ id }) => id);
}

test("reference:artifacts passes every live case on the newest Pi", { timeout: 600_000 }, async () => {
  expect(await ranOn("latest")).toEqual(liveCases.map(({ id }) => id));
});

test("it publishes, reads, delivers and survives a restart on Pi 1.0.3", async () => {
  const ids = [
    "artifacts/own-children-only/id-that-is-a-path",
    "artifacts/turns-published/launch-follow-up-is-a-new-turn",
    "delivery/one-entry-per-completion/launch-reload-while-the-child-runs",
    "delivery/manual-receipts/read-before-the-manifest",
    "delivery/removed-parameters-refused/notify-on-complete",
  ];
  expect(await ranOn("1.0.3", ids)).toEqual(ids);
});

test("a child that dies with its Pi is reported after the restart, and check passes all that was written", async () => {
  const host = openPackage(join(repository, "dist/reference/hosts/artifacts"));
  const options = { pi: await findPi(piPath()), timeoutMs: 60_000, keepScratch: false };
  const target = await openLiveTarget(knownHost(host), host, options);
  onTestFinished(() => target.close());
  const { artifactRoot, stateFile } = await target.perform("artifactPlaces", {});
  const { id } = await target.perform("spawnSubagent", {});
  await target.perform("endSubagentTurn", { id, text: "The first answer.", usesTool: true });
  await target.perform("messageSubagent", { id });
  await target.stop();

  const { entries } = await target.perform("deliver", {});
  expect(entries.map(({ status }) => status)).toEqual(["done", "error"]);
  const reading = await target.perform("readArtifact", { query: { id, turnId: entries[0].turnId } });
  expect(reading.summary.output).toBe("The first answer.");
  expect(await check({ paths: [artifactRoot, stateFile] })).toMatchObject({
    diagnostics: [],
    summary: { files: 2 },
  });
  expect(readdirSync(join(target.scratch.cwd, ".pi"))).toEqual(["rolecall-artifacts-state.json"]);
});

test("a turn that ends without a word has failed, though the child spoke earlier in it", async () => {
  await using pi = await startPi({
    pi: piPath(),
    packages: [join(repository, "dist/reference/hosts/artifacts")],
  });
  const { details } = await pi.call("subagent_interactive", { task: "Look" });
  const child = await pi.nextChild();
  await child.call("read", { path: "a" }, { text: "Let me look." });
  await child.reply("");
  await expect
    .poll(() => completionsIn(details.artifactDir), { timeout: 60_000 })
    .toMatchObject([{ outcome: "error", errorMessage: "The child gave no answer.", output: { bytes: 12 } }]);
});
