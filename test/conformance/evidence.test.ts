// A broken host must not pass, and a sound one must not fail. Discovery gets no help here.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { validateTrace } from "../../spec/generated/validators/trace.ts";
import { testHost, testRoles } from "../../src/index.ts";
import { folderWith, repository } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { idsWith, resultOf } from "../support/reports.ts";
import { editedSmallHost } from "../support/small-hosts.ts";

const broken = (name) => join(repository, "conformance/small-hosts/broken", `${name}.js`);
const shape = (name) => join(repository, "conformance/small-hosts/shapes", name);
const run = (host, filters, options = {}) => testHost(host, { pi: piPath(), filters, ...options });
const statuses = ({ results }) => Object.fromEntries(results.map(({ id, status }) => [id, status]));

const asDocumented = "catalog/tool-limit-kept/as-documented";

test("a limit that is lost only in a warm Pi fails, with the trace in which it happened", async () => {
  const trace = folderWith();
  const filters = [
    "task-arrives/in-parallel",
    "delegation/limit-in-every-mode/parallel",
    "role-sets-model/in-parallel",
  ];
  const report = await run(broken("warm-parallel-unlimited"), filters, { trace });
  const own = resultOf(report, "delegation/limit-in-every-mode/parallel");
  expect(own).toMatchObject({ status: "fail", needsWarmPi: true });
  const saved = JSON.parse(readFileSync(own.trace, "utf8"));
  expect(validateTrace(saved)).toBe(true);
  expect(saved.events.find(({ kind }) => kind === "request").tools).toContain("bash");
  expect(JSON.stringify(saved)).not.toContain(repository);
  // This one was not asked for. The launches of the other two cases broke it.
  expect(resultOf(report, "delegation/limit-in-every-mode/every-launch").message).toMatch(
    /was offered bash.*\n.*in-parallel/,
  );
  expect(report.summary.exitCode).toBe(1);
});

test("a limit that is lost in an experiment about something else is found", async () => {
  const report = await run(broken("retry-drops-limit"), ["failure-is-no-success/provider-error"]);
  expect(resultOf(report, "delegation/limit-in-every-mode/every-launch").observed).toContain(
    "live: always: child gains bash",
  );
});

test("a tool that every child gets is passed over only once it is shown to give no power", async () => {
  const gains = async (host) => resultOf(await run(host, [asDocumented]), asDocumented).observed;
  expect(await gains(broken("hands-out-a-shell"))).toEqual(["live: listed: reader gains report_status"]);
  expect(await gains(broken("child-delegates-wider"))).toEqual(["live: listed: reader gains delegate"]);

  const unproved = await run(shape("tool-of-unknown-power"), [asDocumented]);
  expect(resultOf(unproved, asDocumented)).toMatchObject({
    status: "not-observable",
    message: expect.stringContaining("ship_it"),
  });
  expect(unproved.summary.exitCode).toBe(3);
  const description = join(folderWith({ "d.json": { launch: { controlTools: ["ship_it"] } } }), "d.json");
  expect((await run(shape("tool-of-unknown-power"), [asDocumented], { description })).summary.pass).toBe(1);
});

test("a release that has lost a key, a mode and a folder fails its last release's baseline", async () => {
  const baseline = join(folderWith(), "known.json");
  const filters = ["role-sets-model/model", "limit-in-every-mode/parallel", "task-arrives/plain"];
  await run(shape("plain"), filters, { baseline, updateBaseline: true });
  const poorer = editedSmallHost((source) =>
    source
      .replace("model: role.model ?", "model: false ?")
      .replace(', tasks: { type: "array", items: job }', "")
      .replace("context.isProjectTrusted()", "false"),
  );
  // A key that one of its own roles has would count, and fail its case.
  rmSync(join(poorer, "agents"), { recursive: true });
  const { summary } = await run(poorer, filters, { baseline });
  expect([summary.exitCode, summary.lostFeatures.toSorted()]).toEqual([
    1,
    ["folder {cwd}/.pi/agents", "key model", "mode parallel"],
  ]);
});

test("an answer that the usual launch loses fails, and the mode that works is judged", async () => {
  const filters = ["answer-arrives/plain", "answer-arrives/background", "no-success/provider-error"];
  expect(statuses(await run(broken("background-never-answers"), filters))).toEqual({
    "delegation/answer-arrives/plain": "pass",
    "delegation/answer-arrives/background": "fail",
    "delegation/failure-is-no-success/provider-error": "pass",
  });
});

test("a host whose answers stop after a new session fails that case, and is judged in the others", async () => {
  const filters = ["task-arrives/", "answer-arrives/plain", "answer-whole/odd", "new-session-after-a-result"];
  const report = await run(broken("first-pi-object"), filters);
  expect(idsWith(report, "fail")).toEqual(["delegation/pi-survives/new-session-after-a-result"]);
  expect(idsWith(report, "not-observable")).toEqual([]);
});

test("a launch tool that always throws is the finding", async () => {
  const report = await run(broken("always-throws"), ["valid-roles-listed/user-role"]);
  expect([report.summary.exitCode, report.results[0].message]).toEqual([
    1,
    expect.stringContaining("Cannot read properties of undefined"),
  ]);
});

test("neither a file that is no role nor Pi's own list of skills shows a key", async () => {
  const report = await run(shape("ships-a-persona"), [
    "delegation/role-sets-model/thinking",
    "skills-arrive/two-skills",
  ]);
  expect(Object.values(statuses(report))).toEqual(["not-applicable", "not-applicable"]);
  expect(report.features.filter(({ status }) => status === "absent").map(({ name }) => name)).toEqual([
    "key thinking",
    "key skills",
  ]);
});

test("a host that gives a child only its parent's tools widens nothing, and should say what it drops", async () => {
  const filters = [asDocumented, "delegation/limit-in-every-mode/parallel", "tool-that-the-parent-lacks"];
  const { results, summary } = await run(shape("parents-tools"), filters);
  expect(results.map(({ level, status }) => `${level} ${status}`)).toEqual([
    "MUST pass",
    "SHOULD fail",
    "MUST pass",
  ]);
  expect(summary.exitCode).toBe(0);
});

test.each(["deny-list-only", "read-only-switch"])("%s is judged on the means that it has", async (name) => {
  const filters = [
    asDocumented,
    "catalog/tool-limit-kept/block-list",
    "delegation/limit-in-every-mode/parallel",
    "without-that-key",
  ];
  const report = await run(shape(name), filters);
  expect(statuses(report)).toEqual({
    [asDocumented]: "pass",
    "catalog/tool-limit-kept/block-list": "not-applicable",
    "catalog/misspelt-limit-named/tools-on-a-host-without-that-key": "fail",
    "delegation/limit-in-every-mode/parallel": "pass",
  });
  expect(report.summary.exitCode).toBe(0);
});

test("the call that a host names for the rest of an answer is made", async () => {
  const report = await run(shape("answer-in-pages"), ["uncut/eighty-lines", "answer-whole/many-lines"]);
  expect(Object.values(statuses(report))).toEqual(["pass", "pass"]);
});

test("test roles takes for a host what test host does, whatever its tool is named", async () => {
  const host = editedSmallHost((source) =>
    source
      .replace('"delegate", parameters', '"send_errand", parameters')
      .replaceAll("agent: text, task: text", "persona: text, brief: text")
      .replace('["agent", "task"]', '["persona", "brief"]')
      .replace(
        "await this.delegate(args, call)",
        "await this.delegate({ agent: args.persona, task: args.brief }, call)",
      ),
  );
  const agentDir = folderWith({
    "settings.json": { packages: [host] },
    "agents/owl.md": "---\nname: owl\ndescription: Counts\ntools: read\n---\nCount the stars.\n",
  });
  const trace = folderWith();
  const { roles } = await testRoles({ pi: piPath(), agentDir, cwd: folderWith(), home: folderWith(), trace });
  expect(readdirSync(trace).at(-1)).toMatch(/-owl\.json$/);
  expect(roles.find(({ name }) => name === "owl")).toMatchObject({ launched: true, tools: ["read"] });
});

test("a host that refuses everything beside a broken file has widened nothing", async () => {
  const host = editedSmallHost((source) =>
    source.replace(
      'return { name: basename(path, ".md"), problem:',
      "throw new Error(error.message);\n      return { problem:",
    ),
  );
  const id = "catalog/tool-limit-kept/unread-override";
  const list = { tool: "list_roles", roles: { at: "/details/roles", fields: { name: "/name" } } };
  const description = join(folderWith({ "d.json": { list } }), "d.json");
  expect(statuses(await run(join(host, "../namesake"), [id], { description }))).toEqual({ [id]: "pass" });
});

test("the keys of a host that is one file are looked for too", async () => {
  const id = "delegation/deny-list-holds/every-tool-that-writes";
  expect(statuses(await run(broken("deny-skips-neighbour"), [id]))).toEqual({ [id]: "fail" });
});
