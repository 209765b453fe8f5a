// Each look-alike is driven through the built-in description of its upstream. These runs are simulated.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testHost } from "../../src/testing.ts";
import { folderWith, repository } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";

const lookAlike = (name) => join(repository, "conformance/look-alikes", name);
const run = (folder, options) => testHost(folder, { pi: piPath(), timeoutMs: 120_000, ...options });

// Each of these needs one of the things that set its upstream apart from the reference.
const telling = {
  "henryqw-pi-subagent": [
    "strict-roles/sources/all-three",
    "strict-roles/bad-config-blocks/no-catalog-either",
    "direct-tasks/request-shape/unknown-field-on-a-task",
    "direct-tasks/partial-output/launch-marked-and-failed",
    "direct-tasks/stop-one-worker/launch-the-other-goes-on",
    "direct-tasks/model-precedence/launch-roles-class",
  ],
  "pi-subagentura": [
    "artifacts/turns-published/launch-turn-with-a-tool",
    "delivery/one-entry-per-completion/oversized-and-partial-lines",
    "delivery/own-session-only/completion-during-another-session",
    "delivery/cancel-stops-child/launch-cancel-in-mid-turn",
  ],
  "pi-herdr-agents": ["role-packs/hidden-roles/launch-by-name"],
};

test.for(Object.entries(telling))(
  "the look-alike %s is driven, and passes (simulated)",
  async ([name, filters]) => {
    const { results, notes } = await run(lookAlike(name), { filters });
    expect(Object.fromEntries(results.map(({ id, status, message }) => [id, `${status}${message}`]))).toEqual(
      Object.fromEntries(filters.map((id) => [id, "pass"])),
    );
    expect(notes.join()).toContain("This run is simulated");
  },
);

test.for(Object.keys(telling))(
  "the look-alike %s is judged on 90% of its live MUST cases, and passes those of its own profiles (simulated)",
  { timeout: 3_600_000 },
  async (name, context) => {
    context.skip(!process.env.ROLECALL_LOOK_ALIKES, "it takes minutes; set ROLECALL_LOOK_ALIKES=1");
    const { results } = await run(lookAlike(name));
    const musts = results.filter(({ level, status }) => level === "MUST" && status !== "not-applicable");
    const judged = musts.filter(({ status }) => status === "pass" || status === "fail");
    expect(judged.length / musts.length).toBeGreaterThanOrEqual(0.9);
    // The upstreams do not keep all of `catalog` and `delegation`, and their look-alikes copy that.
    expect(
      judged.filter(({ id, status }) => status === "fail" && !/^(catalog|delegation)\//.test(id)),
    ).toEqual([]);
  },
);

function asVersion(name, version) {
  const folder = folderWith();
  cpSync(lookAlike(name), folder, { recursive: true });
  const manifest = { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), version };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return folder;
}

test("a release past the newest described is judged as that, and says so", async () => {
  const filters = ["artifacts/v2-rows-returned/one-whole-turn"];
  const { results, notes } = await run(asVersion("pi-subagentura", "9.0.0"), { filters });
  expect(results).toMatchObject([{ status: "pass" }]);
  expect(notes.join()).toContain("9.0.0 is past the newest described version, and is judged as 4.3.0");
});

test.for([
  ["henryqw-pi-subagent", "26.2.2", ["catalog", "delegation"]],
  ["pi-subagentura", "3.6.5", []],
])("%s %s runs no profile that it predates", async ([name, version, profiles]) => {
  const { summary } = await run(asVersion(name, version), { filters: ["catalog/host-loads/starts"] });
  expect(summary.profiles.map(({ profile }) => profile)).toEqual(profiles);
});

test.for([
  ["reference:artifacts", "artifacts"],
  ["reference:direct", "direct-tasks"],
])("a host described as %s that lacks its tools fails one case of %s", async ([description, profile]) => {
  const folder = folderWith({
    "package.json": { name: "toolless", version: "0.1.0", pi: { extensions: ["./index.js"] } },
    "index.js": `export default (pi) =>
      pi.registerTool({ name: "other", label: "Other", description: "Other", parameters: { type: "object" }, execute() {} });`,
  });
  const { results } = await run(folder, { description, profiles: [profile] });
  const failed = results.filter(({ status }) => status === "fail");
  expect(failed).toHaveLength(1);
  expect(results.filter(({ status, blockedBy }) => status === "error" && blockedBy !== failed[0].id)).toEqual(
    [],
  );
});
