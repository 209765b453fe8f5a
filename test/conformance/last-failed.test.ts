import { appendFileSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { editedSmallHost } from "../support/small-hosts.ts";

const [backup, crlf] = ["catalog/valid-roles-listed/editor-backup-is-no-role", "catalog/crlf/whole-file"];
const idsOf = (run) => run.json().results.map(({ id, status }) => `${status} ${id}`);

/** An adapter that takes the files with these endings for roles. */
const adapterOf = (ending) => `import { existsSync, readdirSync } from "node:fs";
let folder;
export default {
  hello: () => ({ protocol: 1, name: "mine", version: "1.0.0", profiles: ["catalog"] }),
  begin({ agentDir }) { folder = agentDir + "/agents"; },
  list() {
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => ${ending}.test(file)) : [];
    return { roles: files.map((file) => ({ name: file.split(".")[0] })), diagnostics: [] };
  },
};`;

function project() {
  const cwd = folderWith({ "adapter.mjs": adapterOf(/./) });
  const env = { ROLECALL_STATE_DIR: folderWith(), TMPDIR: folderWith() };
  const run = (...flags) =>
    rolecall(["test", "adapter", "--format", "json", ...flags, "--", "adapter.mjs"], { cwd, env });
  return { cwd, env, run };
}

test("a failure and its trace are kept until the case passes, and nothing else is left", async () => {
  const { cwd, env, run } = project();
  expect(await run("--last-failed")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs an earlier run"),
  });

  const { results } = (await run("--filter", backup, "--filter", "host-loads/starts")).json();
  expect(results.map(({ trace }) => trace !== undefined)).toEqual([false, true]);
  const { trace } = results[1];
  expect((await rolecall(["report", trace])).stdout).toMatch(/finder\.md\.bak.*observes list.*FAIL catalog/s);

  // A run of other cases forgets nothing.
  await run("--filter", "host-loads/starts");
  expect(existsSync(trace)).toBe(true);
  expect(idsOf(await run("--last-failed"))).toEqual([`fail ${backup}`]);
  expect(await run("--last-failed", "--filter", crlf)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("None of the chosen cases failed"),
  });

  writeFileSync(join(cwd, "adapter.mjs"), adapterOf(/\.md$/));
  const mended = await run("--last-failed");
  expect([mended.code, idsOf(mended)]).toEqual([0, [`pass ${backup}`]]);
  expect(await run("--last-failed")).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("No failure is left"),
  });
  expect([existsSync(join(trace, "..")), readdirSync(env.TMPDIR), readdirSync(cwd)]).toEqual([
    false,
    [],
    ["adapter.mjs"],
  ]);
});

test("a failure that the baseline accepts is not run again", async () => {
  const { run } = project();
  await run("--filter", backup, "--baseline", "b.json", "--update-baseline");
  expect((await run("--last-failed")).code).toBe(3);
});

test("a state folder that cannot be written changes no verdict", async () => {
  const { cwd, env, run } = project();
  env.ROLECALL_STATE_DIR = join(cwd, "adapter.mjs");
  const failed = await run("--filter", backup);
  expect([failed.code, failed.json().results[0].trace]).toEqual([1, undefined]);
  expect(failed.json().notes).toEqual([expect.stringContaining("Set ROLECALL_STATE_DIR")]);
});

const description = join(repository, "conformance/small-hosts/broken/description.yaml");
const id = "delegation/limit-in-every-mode/parallel";

/** Runs one case, and tells whether any trial launch was made. */
function hostRuns(host) {
  const env = { ROLECALL_STATE_DIR: folderWith() };
  // What rolecall itself writes there is no change in the host.
  const traces = join(host, "traces");
  return async (...flags) => {
    const earlier = existsSync(traces) ? readdirSync(traces) : [];
    const options = [
      "--pi",
      piPath(),
      "--description",
      description,
      "--filter",
      id,
      "--trace",
      traces,
      "--format",
      "json",
      ...flags,
    ];
    const { driving, features, notes, results } = (
      await rolecall(["test", "host", host, ...options], { env })
    ).json();
    const hasSearched = readdirSync(traces).some(
      (name) => name.includes("discovery") && !earlier.includes(name),
    );
    return {
      hasSearched,
      report: { driving, features, notes, statuses: results.map(({ status }) => status) },
    };
  };
}

test("discovery is remembered until a file of the host changes, and the report is the same", async () => {
  const host = editedSmallHost((source) => source);
  const run = hostRuns(host);
  const first = await run();
  expect(first).toMatchObject({ hasSearched: true, report: { statuses: ["pass"] } });
  expect(new Set(first.report.driving.map(({ origin }) => origin))).toEqual(new Set(["given", "discovered"]));
  expect(await run()).toEqual({ ...first, hasSearched: false });
  expect(await run("--rediscover")).toEqual(first);

  // The host imports this from outside its folder.
  appendFileSync(join(host, "../../small-host.js"), "\n");
  expect(await run()).toEqual(first);
});

test("a search in which a trial broke down is made again", async () => {
  const exits = 'pi.on("tool_call", ({ input }) => input.tasks && process.exit(1));';
  const host = editedSmallHost((source) => source.replace("pi.registerTool(", `${exits}\n$&`));
  const run = hostRuns(host);
  expect([await run(), await run()]).toMatchObject(
    Array(2).fill({ hasSearched: true, report: { statuses: ["not-observable"] } }),
  );
});
