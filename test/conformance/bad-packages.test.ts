import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { refuseRemoteConnections } from "../../src/rig/inside/loopback-only.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { packageWith, registersTool } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";
import { idsWith, isRunning, resultOf } from "../support/reports.ts";

const loads = "catalog/host-loads/starts";
const testHost = (dir, args = [], options = {}) =>
  rolecall(["test", "host", dir, "--pi", piPath(), "--format", "json", ...args], options);

test.each([
  ["throws", 'throw new Error("no licence key")', "exited", "no licence key"],
  ["exits with 0", "process.exit(0)", "exited", "exited with code 0"],
  ["never settles", "await new Promise(() => {})", "exited", "while loading its packages"],
  ["hangs", "await new Promise(() => setInterval(() => {}, 100))", "timeout", "no answer for 6 s"],
  ["spins", "for (;;);", "timeout", "no answer for 6 s"],
  [
    "floods its output",
    'await new Promise(() => setInterval(() => console.error("x".repeat(2 ** 20))))',
    "flooded",
    "32 MiB",
  ],
])("a package that %s fails by name, and blocks the rest", async (_what, body, cause, words) => {
  const temporary = folderWith();
  const timeout = cause === "timeout" ? ["--timeout", "6"] : [];
  const run = await testHost(packageWith("unruly", body), timeout, { env: { TMPDIR: temporary } });
  const report = run.json();
  expect(resultOf(report, loads)).toMatchObject({
    status: "fail",
    cause,
    message: expect.stringContaining(words),
  });
  expect(idsWith(report, "pass")).toEqual([]);
  expect(resultOf(report, "catalog/crlf/whole-file")).toMatchObject({ status: "error", blockedBy: loads });
  expect(readdirSync(temporary)).toEqual([]);
  expect(run.code).toBe(1);
});

test("a package that Pi skips in silence fails, even under a described name", async () => {
  const run = await testHost(
    packageWith("pi-subagents", "", { manifest: { pi: { extensions: ["./dist/index.js"] } } }),
  );
  expect(resultOf(run.json(), loads)).toMatchObject({
    cause: "not-loaded",
    message: expect.stringContaining("in silence"),
  });
  expect(run.code).toBe(1);
});

test("a host that does not load leaves the baseline as it was", async () => {
  const baseline = { version: 1, cases: { "catalog/bom/user-role": { status: "fail", reason: "Ours." } } };
  const file = join(folderWith({ "b.json": baseline }), "b.json");
  const run = await testHost(packageWith("unruly", "process.exit(0)"), [
    "--baseline",
    file,
    "--update-baseline",
  ]);
  expect([run.code, JSON.parse(readFileSync(file, "utf8"))]).toEqual([1, baseline]);
});

function spinningWithChildren(pidFile) {
  const child = (detached) =>
    `spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"], { detached: ${detached}, stdio: "ignore" }).pid`;
  return packageWith(
    "unruly",
    `fs.writeFileSync(${JSON.stringify(pidFile)}, JSON.stringify([process.pid, ${child(false)}, ${child(true)}])); for (;;);`,
  );
}

test.each(["SIGINT", "SIGTERM", "a time-out"])(
  "after %s no process and no scratch folder is left",
  async (ending) => {
    const temporary = folderWith();
    const pidFile = join(folderWith(), "pids");
    const interrupt = (child) =>
      vi.waitUntil(() => existsSync(pidFile), 60_000).then(() => child.kill(ending));
    const isSignal = ending.startsWith("SIG");
    const run = await testHost(spinningWithChildren(pidFile), isSignal ? [] : ["--timeout", "6"], {
      env: { TMPDIR: temporary },
      ...(isSignal && { onStart: interrupt }),
    });
    expect(run.code).toBe({ SIGINT: 130, SIGTERM: 143 }[ending] ?? 1);
    await expect
      .poll(() => JSON.parse(readFileSync(pidFile, "utf8")).map(isRunning), { timeout: 10_000 })
      .toEqual([false, false, false]);
    expect(readdirSync(temporary)).toEqual([]);
  },
);

test("the user's home, settings and credentials never reach the package", async () => {
  const home = folderWith({
    ".pi/agent/auth.json": { secret: 1 },
    ".pi/agent/settings.json": { packages: ["/nowhere"] },
  });
  const dump = join(folderWith(), "env.json");
  const env = {
    HOME: home,
    PI_CODING_AGENT_DIR: join(home, ".pi/agent"),
    OPENAI_API_KEY: "sk-private",
    HERDR_ENV: "1",
  };
  const host = packageWith(
    "pi-subagents",
    `fs.writeFileSync(${JSON.stringify(dump)}, JSON.stringify(process.env)); ${registersTool("subagent")}`,
  );
  expect((await testHost(host, ["--filter", loads], { env })).code).toBe(0);
  const seen = readFileSync(dump, "utf8");
  expect(seen).toContain("PI_OFFLINE");
  for (const secret of [home, "sk-private", "HERDR_ENV"]) expect(seen).not.toContain(secret);
  expect(readdirSync(home, { recursive: true }).length).toBe(4);
});

test("only connections to this machine are passed on to Node", async () => {
  const passedOn = [];
  const refusals = [];
  const sockets = {
    connect: (...args) => passedOn.push(args),
    destroy: (error) => refusals.push(error.message),
  };
  refuseRemoteConnections(sockets);
  for (const args of [
    [{ host: "127.0.0.1", port: 1 }],
    [{ path: "/pipe" }],
    [80],
    [[{ host: "example.invalid", port: 1 }, null]],
    [80, "example.invalid"],
  ]) {
    sockets.connect(...args);
  }
  await new Promise(setImmediate);
  expect(passedOn).toHaveLength(3);
  expect(refusals).toEqual(Array(2).fill(expect.stringContaining("example.invalid")));
});

test("without Pi, or with a program that is not Pi, the run exits 3 and says what to install", async () => {
  const cwd = folderWith();
  for (const [args, env] of [
    [[], { PATH: cwd }],
    [["--pi", "no-such-pi"], {}],
    [["--pi", process.execPath], {}],
  ]) {
    const run = await rolecall(["test", "host", "reference:role-packs", ...args], { cwd, env });
    expect([run.code, run.stderr]).toEqual([
      3,
      expect.stringContaining("npm install --global @earendil-works/pi-coding-agent"),
    ]);
  }
});
