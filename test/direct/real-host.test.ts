import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isAlive } from "../../reference/direct-tasks/processes.ts";
import { piPath, piVersions } from "../support/real-packages.ts";
import { delegate, nextResult, startHost, writeRole } from "./real-parent.ts";
import { completion, task } from "./simulation.ts";

const patience = { timeout: 60_000, interval: 25 };

/** A second Pi on the same files, whose model the test plays as it does a child's. */
async function otherPi(pi, args) {
  const ended = pi.rpc({ type: "bash", command: `pi ${args} Go. < /dev/null` });
  return { parent: await pi.nextChild(), ended };
}

test("after SIGKILL of the parent, its worker and that worker's command end, another Pi can write, and the resumed session is told", async () => {
  await using pi = await startHost();
  const write = task("Change it", { role: "implementer", access: "write" });
  const { parent } = await otherPi(pi, "--print --session ./killed.jsonl");
  delegate(parent, write);
  const worker = await pi.nextChild();
  worker.call("bash", { command: "echo $$ > pid.new; mv pid.new pid; exec sleep 100" });
  const command = Number(await pi.until(() => pi.read("pid")));
  expect(await delegate(pi, write)).toMatchObject({
    isError: true,
    text: expect.stringContaining("another Pi"),
  });

  await parent.kill();
  await expect.poll(() => [parent.pid, worker.pid, command].filter(isAlive), patience).toEqual([]);
  expect((await delegate(pi, write)).text).toMatch(/^Direct delegation started · D1 · rolecall_\d+\n/);
  await (await pi.nextChild()).reply(completion("Changed."));
  expect((await nextResult(pi)).details.outcome).toBe("completed");

  // The second visit finds the result that the first has left.
  for (const _visit of [1, 2]) await pi.rpc({ type: "switch_session", sessionPath: pi.path("killed.jsonl") });
  const { messages } = await pi.rpc({ type: "get_messages" });
  expect(messages.filter(({ customType }) => customType === "subagent-direct-result")).toMatchObject([
    { content: expect.stringMatching(/D1\.1 · .* · rejected.*Interrupted: .*Session of D1\.1: /s) },
  ]);
});

test("pi --print waits for its workers before it exits", async () => {
  await using pi = await startHost();
  const { parent, ended } = await otherPi(pi, "--print");
  const called = delegate(parent, task("Look"));
  const worker = await pi.nextChild();
  await pi.untilQuiet();
  await worker.reply("Apples");
  expect(await called).toContain("Direct delegation started");
  await parent.reply("Waiting.");
  await parent.untilAsking();
  expect(parent.messages.at(-1).text).toContain("Apples");
  await parent.reply("Heard.");
  expect(await ended).toMatchObject({ exitCode: 0, output: expect.stringContaining("Heard.") });
});

const almanacServer = `
const reply = (id, result) => console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize")
    reply(id, { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } });
  else if (method === "tools/list") reply(id, { tools: [{ name: "tide", inputSchema: { type: "object" } }] });
  else if (id !== undefined) reply(id, { content: [{ type: "text", text: "High at six." }] });
});`;

test.for(piVersions)("a worker gets its Role's MCP server and no other, in Pi %s", async (piVersion) => {
  await using pi = await startHost({ pi: piPath(piVersion) });
  const server = { command: process.execPath, args: ["-e", almanacServer] };
  const broken = { command: process.execPath, args: ["-e", ""] };
  pi.write("{agentDir}/mcp.json", { mcpServers: { "sea-almanac": server, other: server, broken } });
  writeRole(pi, "reader", { tools: ["ls"], mcps: ["sea-almanac"] });
  await delegate(pi, task("When?", { role: "reader" }));
  const worker = await pi.nextChild();
  expect(worker.tools.toSorted()).toEqual(["ls", "mcp__sea_almanac__tide"]);
  expect(await worker.call("mcp__sea_almanac__tide")).toContain("High at six.");
  await worker.reply("Six.");
  await nextResult(pi);

  writeRole(pi, "reader", { mcps: ["broken"] });
  await delegate(pi, task("When?", { role: "reader" }));
  expect((await nextResult(pi)).text).toContain("names the MCP server broken, which its worker did not get");
});

test("a reviewer reads Git, and cannot pass it an option", async () => {
  await using pi = await startHost({ files: { "tide.txt": "High at six.\n" } });
  execFileSync("git", ["add", "-N", "."], { cwd: pi.path(".") });
  await delegate(pi, task("Review", { role: "reviewer" }));
  const worker = await pi.nextChild();
  expect(await worker.call("git_read", { command: "diff" })).toContain("+High at six.");
  expect(await worker.call("git_read", { command: "diff", revision: "--output=tide.txt" })).toContain(
    "not a revision",
  );
});

const visitor = `
import { readFileSync } from "node:fs";
const { baseUrl } = JSON.parse(readFileSync(process.env.PI_CODING_AGENT_DIR + "/models.json", "utf8")).providers.rolecall;
const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const models = [{ id: "guest", name: "guest", input: ["text"], cost, contextWindow: 1e6, maxTokens: 1e4 }];
export default (pi) => pi.registerProvider("visitor", { baseUrl, apiKey: "none", api: "openai-completions", models });`;

test("a worker takes the parent's model; one from an extension needs that extension in the Role", async () => {
  await using pi = await startHost({
    model: "rolecall/other",
    files: { "{home}/visitor.js": visitor },
    args: ["-e", "{home}/visitor.js"],
  });
  await delegate(pi, task("Look"));
  expect((await pi.nextChild()).model).toBe("other");

  expect(await delegate(pi, task("Look", { model: "visitor/guest" }))).toMatchObject({
    isError: true,
    text: expect.stringContaining("visitor/guest comes from an extension that only the parent loaded"),
  });

  writeRole(pi, "reader", { extensions: ["~/visitor.js"] });
  await delegate(pi, task("Look", { role: "reader", model: "visitor/guest" }));
  expect((await pi.nextChild()).model).toBe("guest");
});

test("the host tells its agent about access, shows Roles and status, and leaves a result in a session that is left", async () => {
  await using pi = await startHost();
  writeRole(pi, "broken", { color: "red" });
  const { description, parameters } = (await pi.startTurn()).definitions.find(
    ({ name }) => name === "delegate_task",
  );
  await pi.endTurn();
  expect(description).toMatch(/Set `access` on every task.*- scout: /s);
  expect(parameters.properties.chain.items.required).toContain("access");
  const { commands } = await pi.rpc({ type: "get_commands" });
  const skill = commands.find(({ name }) => name === "skill:direct-tasks");
  expect(readFileSync(skill.sourceInfo.path, "utf8")).toContain("`access`");

  const roles = await pi.type("/subagent roles");
  expect(roles).toContain(
    "scout · built-in · default route → rolecall/scripted · thinking medium\n  tools: read, grep, find, ls · extensions: none · skills: none · mcps: none\n",
  );
  expect(roles).toMatch(/\nInvalid Role files \(1\):\n- .*broken\.md: unknown/);

  await delegate(pi, { chain: [task("One"), task("Two")] });
  await (await pi.nextChild()).reply("Apples");
  const second = await pi.nextChild();
  expect(await pi.type("/subagent status")).toContain(
    "D1.1 · Look · scout · succeeded\n  D1.2 · Look · scout · running",
  );
  expect(await pi.type("/subagent stop D4.4")).toContain('Cannot stop "D4.4"');
  const { sessionFile } = await pi.rpc({ type: "get_state" });
  await pi.newSession();
  expect(isAlive(second.pid)).toBe(false);
  const saved = pi
    .read(sessionFile)
    .split("\n")
    .filter((line) => line.includes("subagent-direct-result"));
  expect(saved).toEqual([expect.stringMatching(/Apples.*the parent's session ended/)]);
});

/** The worker answers while the parent's model is still thinking. */
async function answerWhileBusy(pi) {
  await delegate(pi, task("Look"));
  const worker = await pi.nextChild();
  await pi.startTurn();
  await worker.reply("Apples");
  await expect.poll(() => pi.type("/subagent status"), patience).toContain("No workflow is running.");
}

const interruptions = {
  // As Pi's terminal does it.
  Escape: ["clear_queue", "abort", "new_session"],
  "a new session": ["new_session"],
};

test.for(piVersions.flatMap((version) => Object.keys(interruptions).map((name) => [name, version])))(
  "a result that waits for a busy parent outlasts %s, in Pi %s",
  async ([name, piVersion]) => {
    await using pi = await startHost({ pi: piPath(piVersion) });
    await answerWhileBusy(pi);
    const { sessionFile } = await pi.rpc({ type: "get_state" });
    const before = pi.events.length;
    for (const type of interruptions[name]) await pi.rpc({ type });
    expect(pi.read(sessionFile).match(/subagent-direct-result.*Apples/g)).toHaveLength(1);
    expect(pi.events.slice(before).filter(({ type }) => type === "turn_start")).toEqual([]);
  },
);

test("a result that waits for a busy parent wakes it when its turn ends", async () => {
  await using pi = await startHost();
  await answerWhileBusy(pi);
  await pi.endTurn();
  expect((await nextResult(pi)).text).toContain("Apples");
  const { messages } = await pi.rpc({ type: "get_messages" });
  expect(messages.slice(-2).map(({ role }) => role)).toEqual(["custom", "assistant"]);
});
