// What a machine lacks is named with the next step, and is never a host's failure.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { realPath } from "../../src/base/files/paths.ts";
import { paneProblem } from "../../src/rig/panes.ts";
import { scratchParent } from "../../src/rig/scratch.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { editedSmallHost } from "../support/small-hosts.ts";

const onUnix = test.skipIf(process.platform === "win32");
const description = join(repository, "conformance/small-hosts/broken/description.yaml");

afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});

function testHost(host, cases, env = {}) {
  const filters = cases.flatMap((id) => ["--filter", `delegation/${id}`]);
  const options = ["--pi", piPath(), "--description", description, "--format", "json", "--jobs", "1"];
  return rolecall(["test", "host", host, ...options, ...filters], { env });
}

/** The plain small host, which runs this code before each child. */
const hostThatFirst = (code) =>
  editedSmallHost((source) =>
    source.replace("  async delegate(request, call) {\n", (opening) => `${opening}${code}\n`),
  );

function longFolder() {
  const folder = join(folderWith(), "long".repeat(20));
  mkdirSync(folder);
  return folder;
}

test("a launch that needs a missing shell could not be seen, and the host's other launches count", async () => {
  const host = hostThatFirst(`if (call.args.tasks) {
    const shell = (await import("node:child_process")).spawn("/nowhere/bash");
    await (await import("node:events")).once(shell, "close");
  }`);
  const run = await testHost(host, ["task-arrives/plain", "limit-in-every-mode/parallel"]);
  expect(Object.fromEntries(run.json().results.map((each) => [each.id, each]))).toMatchObject({
    "delegation/task-arrives/plain": { status: "pass" },
    "delegation/limit-in-every-mode/parallel": {
      status: "not-observable",
      message: expect.stringMatching(/the shell \/nowhere\/bash, which was not found\. (Install|Run)/),
    },
  });
  expect(run.code).toBe(3);
});

onUnix("a host whose socket does not fit the scratch folder gets no verdict", async () => {
  const host = hostThatFirst(`const path = join(process.env.TMPDIR, "host.sock");
    const server = (await import("node:net")).createServer().listen(path);
    await (await import("node:events")).once(server, "listening");
    (await import("node:fs")).statSync(path);
    server.close();`);
  const { code, stderr } = await testHost(host, ["task-arrives/plain"], { TMPDIR: longFolder() });
  expect(stderr).toMatch(/needs a path of \d+ bytes, and this system allows 10\d\. Set TMPDIR to a shorter/);
  expect(code).toBe(3);
});

onUnix("a pane names the program or the room that it lacks", () => {
  const withPrograms = (...names) => {
    const folder = folderWith();
    for (const name of names) writeFileSync(join(folder, name), "", { mode: 0o755 });
    vi.stubEnv("PATH", folder);
  };
  withPrograms("bash");
  expect(paneProblem("tmux")).toBe("tmux, which is not installed. Install it, and run this again.");
  withPrograms("tmux");
  expect(paneProblem("tmux")).toBe("tmux, whose panes need bash. Install bash, and run this again.");
  expect(paneProblem("herdr")).toMatch(/^Herdr, whose panes need \w+\. Install/);
  withPrograms("tmux", "bash");
  expect(paneProblem("tmux")).toBeUndefined();
  vi.stubEnv("TMPDIR", longFolder());
  expect(paneProblem("tmux")).toContain("Set TMPDIR to a shorter folder");
});

onUnix("simulated: on macOS the scratch folder is in /tmp, unless the user has chosen a place", () => {
  vi.stubGlobal("process", Object.create(process, { platform: { value: "darwin" } }));
  vi.stubEnv("TMPDIR", "/var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T/");
  expect(scratchParent()).toBe(realPath("/tmp"));
  vi.stubEnv("TMPDIR", "/Volumes/Roomy");
  expect(scratchParent()).toBe("/Volumes/Roomy");
});
