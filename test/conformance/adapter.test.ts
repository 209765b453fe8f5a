import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith, rolecall } from "../support/cli.ts";
import { idsWith, resultOf } from "../support/reports.ts";

const greeting = { protocol: 1, name: "mine", version: "1.0.0", profiles: ["catalog"] };

/** An adapter that greets, and answers every other request with this expression of `id`, `op` and `line`. */
function adapterAnswering(reply) {
  const script = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, op } = JSON.parse(line);
    const answer = op === "hello" ? { id, output: ${JSON.stringify(greeting)} } : op === "begin" ? { id, output: {} } : (${reply});
    if (answer) console.log(typeof answer === "string" ? answer : JSON.stringify(answer));
  });`;
  return ["--", process.execPath, "-e", script];
}

// It takes each file's name for a role, and shows nothing else.
const namesOnly = `import { existsSync, readdirSync } from "node:fs";
let folder: string;
export default {
  hello: () => (${JSON.stringify(greeting)}),
  begin({ agentDir }: { agentDir: string }) { folder = agentDir + "/agents"; console.log("a stray log line"); },
  list() {
    const files: string[] = existsSync(folder) ? readdirSync(folder) : [];
    if (files.includes("constructor.md")) process.exit(7);
    return { roles: files.map((file) => ({ name: file.split(".")[0] })), diagnostics: [] };
  },
};`;

function moduleAdapter(files = {}) {
  const cwd = folderWith({ "my adapter.ts": namesOnly, ...files });
  const run = (...args) => rolecall(["test", "adapter", ...args, "--", "my adapter.ts"], { cwd });
  return {
    run,
    json: (...args) => run("--format", "json", ...args),
    read: (file) => JSON.parse(readFileSync(join(cwd, file), "utf8")),
  };
}

test("the reference adapter passes every case that an adapter can run", async () => {
  const run = await rolecall(["test", "adapter", "reference", "--format", "json"]);
  expect(
    run.json().results.filter(({ status, because }) => status !== "pass" && because !== "target"),
  ).toEqual([]);
  expect(run.json().summary.pass).toBeGreaterThan(120);
  expect(run.code).toBe(0);
});

test.each([
  ["exits", "process.exit(0)", "exited", 1],
  ["hangs", "undefined", "timeout", 1],
  ["echoes its input", "line", "bad-reply", 1],
  ["prints a log line", '"starting up"', "bad-reply", 1],
  ["uses the wrong id", "{ id: 99, output: {} }", "bad-reply", 1],
  ["gives a listing of the wrong shape", "{ id, output: { roles: 1 } }", "bad-reply", 1],
  ["always lists nothing", "{ id, output: { roles: [], diagnostics: [] } }", "mismatch", 1],
  ["supports nothing", '{ id, unsupported: "later" }', undefined, 3],
])("an adapter that %s never exits 0", async (_what, reply, cause, code) => {
  const run = await rolecall([
    "test",
    "adapter",
    "--timeout",
    "4",
    "--format",
    "json",
    ...adapterAnswering(reply),
  ]);
  expect(resultOf(run.json(), "catalog/valid-roles-listed/user-role").cause).toBe(cause);
  expect(idsWith(run.json(), "pass")).toEqual(["catalog/host-loads/starts"]);
  expect(run.code).toBe(code);
});

test("a module is served as an adapter, and restarted after a crash", async () => {
  const report = (await moduleAdapter().json()).json();
  expect(resultOf(report, "catalog/valid-roles-listed/name-of-an-object-property")).toMatchObject({
    status: "fail",
    cause: "exited",
  });
  expect(resultOf(report, "catalog/errors-isolated/empty-file").status).toBe("pass");
  expect(resultOf(report, "catalog/tool-limit-kept/block-list").status).toBe("not-observable");
  expect(resultOf(report, "role-packs/overrides/user-over-pack")).toMatchObject({
    status: "not-applicable",
    because: "profile",
  });
  // It has no project layer, so this control fails, and the faulty input would pass for the wrong reason.
  expect(resultOf(report, "catalog/errors-isolated/across-layers")).toMatchObject({
    status: "error",
    message: expect.stringContaining("without its fault"),
  });
});

test("a failure shows its requirement, input, difference, and a rerun that works", async () => {
  const { stdout, code } = await moduleAdapter().run("--filter", "editor-backup");
  expect(stdout).toMatch(
    /FAIL catalog\/valid-roles-listed\/editor-backup-is-no-role\n {2}"finder" is listed\.\n {2}MUST: A valid role file/,
  );
  expect(stdout).toContain("{agentDir}/agents/finder.md.bak\n      | ---");
  expect(stdout).toContain("difference: finder is there\n");
  expect(stdout).toContain(
    "test adapter --filter catalog/valid-roles-listed/editor-backup-is-no-role -- 'my adapter.ts'",
  );
  expect(code).toBe(1);
});

test("the reference adapter has the version of rolecall", async () => {
  const run = await rolecall(["test", "adapter", "reference", "--filter", "host-loads", "--format", "json"]);
  expect(run.json().subject.version).toBe(run.json().versions.rolecall);
});

test("--keep leaves the files of the case", async () => {
  const run = await rolecall(
    ["test", "adapter", "reference", "--filter", "catalog/crlf/whole-file", "--keep"],
    { env: { TMPDIR: folderWith() } },
  );
  const [, folder] = run.stdout.match(/kept at (.*)/);
  expect(readFileSync(join(folder, "home/.pi/agent/agents/reader.md"), "utf8")).toContain("name: reader\r\n");
});

test("a failed SHOULD fails the run only with --strict", async () => {
  const { run } = moduleAdapter();
  expect([
    (await run("--filter", "duplicates-named")).code,
    (await run("--filter", "duplicates-named", "--strict")).code,
  ]).toEqual([0, 1]);
});

test("--profile overrides the claim, and a run of nothing exits 3", async () => {
  const { json } = moduleAdapter();
  expect(
    resultOf(
      (await json("--profile", "role-packs", "--filter", "pack-role-listed")).json(),
      "role-packs/discovery-request/pack-role-listed",
    ).status,
  ).toBe("fail");
  expect((await json("--filter", "pack-role-listed")).code).toBe(3);
});

describe("baselines", () => {
  const failing = "catalog/valid-roles-listed/editor-backup-is-no-role";
  const withEntry = (id, entry = {}) => ({
    "b.json": { version: 1, cases: { [id]: { status: "fail", reason: "Known.", ...entry } } },
  });

  test("updating accepts today's results, keeps written reasons and drops stale entries", async () => {
    const cases = {
      [failing]: { status: "fail", reason: "Known." },
      "catalog/gone/away": { status: "fail", reason: "Old." },
    };
    const { json, read } = moduleAdapter({ "b.json": { version: 1, cases } });
    await json("--baseline", "b.json", "--update-baseline");
    expect(read("b.json").cases[failing]).toEqual({
      status: "fail",
      cause: "mismatch",
      observed: ["adapter: absent: finder is there"],
      reason: "Known.",
    });
    expect(read("b.json").cases["catalog/gone/away"]).toBeUndefined();

    const again = await json("--baseline", "b.json");
    expect(resultOf(again.json(), failing)).toMatchObject({
      status: "expected-failure",
      baselineReason: "Known.",
    });
    expect([again.code, again.json().summary.profiles[0].verdict]).toEqual([0, "failing"]);
  });

  test("a new failure of a SHOULD stops the gate", async () => {
    const { code, stdout } = await moduleAdapter(withEntry(failing)).run(
      "--baseline",
      "b.json",
      "--filter",
      "duplicates-named",
    );
    expect([code, stdout]).toEqual([1, expect.stringContaining("1 failure of a SHOULD")]);
  });

  test("a filtered update leaves the other entries alone", async () => {
    const { json, read } = moduleAdapter(withEntry(failing));
    await json("--baseline", "b.json", "--update-baseline", "--filter", "duplicates-named");
    expect(Object.keys(read("b.json").cases)).toEqual(["catalog/duplicates-named/copied-file", failing]);
  });

  test.each([
    ["passes", "catalog/host-loads/starts"],
    ["matches nothing", "catalog/gone/away"],
  ])("an entry that %s fails the run", async (_what, id) => {
    const run = await moduleAdapter(withEntry(id)).json("--baseline", "b.json", "--filter", "host-loads");
    expect([run.code, run.json().summary.staleBaseline.map((entry) => entry.id)]).toEqual([1, [id]]);
  });

  test("a failure with another cause is not the expected one", async () => {
    const run = await moduleAdapter(withEntry(failing, { cause: "timeout" })).json(
      "--baseline",
      "b.json",
      "--filter",
      failing,
    );
    expect([run.code, run.json().results[0].status]).toEqual([1, "fail"]);
  });

  test.each([
    [
      "with a byte order mark, CRLF, a comment and a trailing comma",
      (text) => `\ufeff// ours\r\n${text.replace(/}$/, ",\r\n}")}`,
    ],
    ["as UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("one saved %s reads as the clean one", async (_how, save) => {
    const run = await moduleAdapter({ "b.json": save(JSON.stringify(withEntry(failing)["b.json"])) }).json(
      "--baseline",
      "b.json",
      "--filter",
      failing,
    );
    expect([run.code, run.json().results[0].status]).toEqual([0, "expected-failure"]);
  });

  test.each([
    ['{\n "version": 1\n "cases": {} }', "b.json:3:2: not valid JSON"],
    ['{ "version": 4, "cases": {} }', "version must be"],
    ['{ "version": 1, "cases": { "a": { "status": "fail" } } }', 'needs the key "reason"'],
  ])("a bad one is a usage error that names the cause", async (text, words) => {
    const run = await moduleAdapter({ "b.json": text }).run("--baseline", "b.json", "--update-baseline");
    expect([run.code, run.stderr]).toEqual([2, expect.stringContaining(words)]);
  });
});

test.each([
  [["test", "adapter", "reference", "--filter", "nothing-like-this"], "matches no case"],
  [
    ["test", "adapter", "reference", "--revision", "2026-12", "--filter", "delegation/"],
    "no case of revision 2026-12",
  ],
  [["test", "adapter", "reference", "--profile", "everything"], "The profiles are"],
  [["test", "adapter", "reference", "--update-baseline"], "needs --baseline"],
  [["test", "adapter", "--", "no-such-program"], "not an executable"],
  [["test", "host", "no/such/folder"], "does not exist"],
  [["test", "host", "reference:other"], "reference:role-packs"],
])("%j is wrong usage", async (args, words) => {
  const run = await rolecall(args);
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining(words)]);
});

test("an adapter that only greets gets no exit 0 from a baseline", async () => {
  const args = [
    "test",
    "adapter",
    "--baseline",
    "b.json",
    "--update-baseline",
    "--filter",
    "catalog/",
    ...adapterAnswering('{ id, unsupported: "later" }'),
  ];
  expect((await rolecall(args, { cwd: folderWith() })).code).toBe(3);
});
