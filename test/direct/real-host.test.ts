import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isAlive } from "../../reference/direct-tasks/processes.ts";
import { piEnvironment } from "../../src/rig/pi-environment.ts";
import { piVersions } from "../support/real-packages.ts";
import { installHost, nextResult } from "./real-parent.ts";
import { completion, task } from "./simulation.ts";

const patience = { timeout: 60_000, interval: 25 };

async function installed(piVersion) {
  const host = await installHost(piVersion);
  onTestFinished(() => host.setup.close());
  return { ...host, scratch: host.setup.scratch, model: host.setup.model };
}

/** A Pi outside the runner, which would end its whole process group. Its model makes this one request. */
function barePi({ setup, scratch, model }, args, request) {
  const { onChild } = model;
  model.onChild = (asked) => {
    if (!asked.tools.includes("delegate_task")) return onChild(asked);
    const toolCall = { name: "delegate_task", arguments: { mode: "direct", ...request } };
    const said = asked.messages.map(({ text }) => text).join("\n");
    asked.reply(
      asked.messages.some(({ role }) => role === "tool")
        ? { text: `Heard: ${said.slice(-400)}` }
        : { toolCall },
    );
  };
  const [program, ...rest] = setup.options.pi.command;
  const parent = spawn(program, [...rest, ...args], {
    cwd: scratch.cwd,
    env: piEnvironment(scratch, setup.options.pi),
  });
  onTestFinished(() => parent.kill("SIGKILL"));
  return parent;
}

test("after SIGKILL of the parent, its worker and that worker's command end, another Pi can write, and the resumed session is told", async () => {
  const host = await installed();
  const write = task("Change it", { role: "implementer", access: "write" });
  const sessionFile = join(host.scratch.root, "killed.jsonl");
  const parent = barePi(host, ["--mode", "rpc", "--session", sessionFile], write);
  parent.stdout.resume();
  parent.stdin.write('{"type":"prompt","message":"Go."}\n');
  const other = await host.setup.start();
  const worker = await host.nextRequest();
  worker.reply({
    toolCall: { name: "bash", arguments: { command: "echo $$ > pid.new; mv pid.new pid; exec sleep 100" } },
  });
  const pidFile = join(host.scratch.cwd, "pid");
  await expect.poll(() => existsSync(pidFile), patience).toBe(true);
  expect(await host.delegate(other, write)).toMatchObject({
    isError: true,
    text: expect.stringContaining("another Pi"),
  });

  parent.kill("SIGKILL");
  const pids = [parent.pid, worker.pid, Number(readFileSync(pidFile, "utf8"))];
  await expect.poll(() => pids.filter(isAlive), patience).toEqual([]);
  const result = nextResult(other);
  expect((await host.delegate(other, write)).text).toMatch(
    /^Direct delegation started · D1 · rolecall_\d+\n/,
  );
  (await host.nextRequest()).reply({ text: completion("Changed.") });
  expect((await result).details.outcome).toBe("completed");

  // The second visit finds the result that the first has left.
  for (const _visit of [1, 2])
    await other.request({ type: "switch_session", sessionPath: sessionFile }, "resuming");
  const { messages } = await other.request({ type: "get_messages" }, "reading the session");
  expect(messages.filter(({ customType }) => customType === "subagent-direct-result")).toMatchObject([
    { content: expect.stringMatching(/D1\.1 · .* · rejected.*Interrupted: .*Session of D1\.1: /s) },
  ]);
});

test("pi --print waits for its workers before it exits", async () => {
  const host = await installed();
  const parent = barePi(host, ["--print", "Go."], task("Look"));
  parent.stdin.end();
  let printed = "";
  parent.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  const closed = once(parent, "close");
  (await host.nextRequest()).reply({ text: "Apples" });
  expect(await closed).toEqual([0, null]);
  expect(printed).toMatch(/Heard: .*Apples/s);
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
  const host = await installed(piVersion);
  const session = await host.setup.start();
  const server = { command: process.execPath, args: ["-e", almanacServer] };
  const broken = { command: process.execPath, args: ["-e", ""] };
  const mcpServers = { "sea-almanac": server, other: server, broken };
  host.scratch.write(join(host.scratch.agentDir, "mcp.json"), JSON.stringify({ mcpServers }));
  host.writeRole("reader", { tools: ["ls"], mcps: ["sea-almanac"] });
  const result = nextResult(session);
  await host.delegate(session, task("When?", { role: "reader" }));
  const first = await host.nextRequest();
  expect(first.tools.sort()).toEqual(["ls", "mcp__sea_almanac__tide"]);
  first.reply({ toolCall: { name: "mcp__sea_almanac__tide", arguments: {} } });
  const second = await host.nextRequest();
  expect(second.messages.at(-1).text).toContain("High at six.");
  second.reply({ text: "Six." });
  await result;

  host.writeRole("reader", { mcps: ["broken"] });
  const failed = nextResult(session);
  await host.delegate(session, task("When?", { role: "reader" }));
  expect((await failed).content).toContain("names the MCP server broken, which its worker did not get");
});

test("a reviewer reads Git, and cannot pass it an option", async () => {
  const host = await installed();
  host.scratch.write(join(host.scratch.cwd, "tide.txt"), "High at six.\n");
  for (const args of [
    ["init", "-q"],
    ["add", "-N", "."],
  ])
    execFileSync("git", args, { cwd: host.scratch.cwd });
  await host.delegate(await host.setup.start(), task("Review", { role: "reviewer" }));
  let request = await host.nextRequest();
  async function gitRead(input) {
    request.reply({ toolCall: { name: "git_read", arguments: input } });
    request = await host.nextRequest();
    return request.messages.at(-1).text;
  }
  expect(await gitRead({ command: "diff" })).toContain("+High at six.");
  expect(await gitRead({ command: "diff", revision: "--output=tide.txt" })).toContain("not a revision");
});

test("a worker takes the parent's model; one from an extension needs that extension in the Role", async () => {
  const host = await installed();
  const session = await host.setup.start();
  await session.request({ type: "set_model", provider: "rolecall", modelId: "other" }, "choosing a model");
  await host.delegate(session, task("Look"));
  expect((await host.nextRequest()).model).toBe("other");

  const { baseUrl } = host.model;
  await session.probe("addProvider", { provider: "visitor", id: "guest", baseUrl });
  expect(await host.delegate(session, task("Look", { model: "visitor/guest" }))).toMatchObject({
    isError: true,
    text: expect.stringContaining("visitor/guest comes from an extension that only the parent loaded"),
  });

  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const models = [{ id: "guest", name: "guest", input: ["text"], cost, contextWindow: 1e6, maxTokens: 1e4 }];
  const provider = JSON.stringify({ baseUrl, apiKey: "none", api: "openai-completions", models });
  host.scratch.write(
    join(host.scratch.home, "visitor.js"),
    `export default (pi) => pi.registerProvider("visitor", ${provider});`,
  );
  host.writeRole("reader", { extensions: ["~/visitor.js"] });
  await host.delegate(session, task("Look", { role: "reader", model: "visitor/guest" }));
  expect((await host.nextRequest()).model).toBe("guest");
});

test("the host tells its agent about access, shows Roles and status, and leaves a result in a session that is left", async () => {
  const host = await installed();
  host.writeRole("broken", { color: "red" });
  const session = await host.setup.start();
  const { tools, commands } = await session.probe("names", {});
  const { description, parameters } = tools.find(({ name }) => name === "delegate_task");
  expect(description).toMatch(/Set `access` on every task.*- scout: /s);
  expect(parameters.properties.chain.items.required).toContain("access");
  expect(readFileSync(commands.find(({ name }) => name === "skill:direct-tasks").path, "utf8")).toContain(
    "`access`",
  );

  async function shown(command) {
    await session.prompt(command, command);
    await session.probe("hello", {});
    return session.takeNotices().join("\n");
  }
  const roles = await shown("/subagent roles");
  expect(roles).toContain(
    "scout · built-in · default route → rolecall/scripted · thinking medium\n  tools: read, grep, find, ls · extensions: none · skills: none · mcps: none\n",
  );
  expect(roles).toMatch(/\nInvalid Role files \(1\):\n- .*broken\.md: unknown/);

  await host.delegate(session, { chain: [task("One"), task("Two")] });
  (await host.nextRequest()).reply({ text: "Apples" });
  const second = await host.nextRequest();
  expect(await shown("/subagent status")).toContain(
    "D1.1 · Look · scout · succeeded\n  D1.2 · Look · scout · running",
  );
  expect(await shown("/subagent stop D4.4")).toContain('Cannot stop "D4.4"');
  const { sessionFile } = await session.request({ type: "get_state" }, "finding the session");
  await session.newSession();
  expect(isAlive(second.pid)).toBe(false);
  const saved = readFileSync(sessionFile, "utf8")
    .split("\n")
    .filter((line) => line.includes("subagent-direct-result"));
  expect(saved).toEqual([expect.stringMatching(/Apples.*the parent's session ended/)]);
});

const interruptions = {
  // As Pi's terminal does it.
  Escape: ["clear_queue", "abort", "new_session"],
  "a new session": ["new_session"],
};

test.for(piVersions.flatMap((version) => Object.keys(interruptions).map((name) => [name, version])))(
  "a result that waits for a busy parent outlasts %s, in Pi %s",
  async ([name, piVersion]) => {
    const host = await installed(piVersion);
    const session = await host.setup.start();
    await host.delegate(session, task("Look"));
    const worker = await host.nextRequest();
    let parentRequests = 0;
    host.model.onParent = () => parentRequests++;
    await session.prompt("Think for a while.", "starting a turn");
    await expect.poll(() => parentRequests, patience).toBe(1);
    worker.reply({ text: "Apples" });
    const status = async () => {
      await session.request({ type: "prompt", message: "/subagent status" }, "asking for the status");
      return session.takeNotices().join("\n");
    };
    await expect.poll(status, patience).toContain("No workflow is running.");

    const { sessionFile } = await session.request({ type: "get_state" }, "finding the session");
    for (const type of interruptions[name]) await session.request({ type }, type);
    expect(readFileSync(sessionFile, "utf8").match(/subagent-direct-result.*Apples/g)).toHaveLength(1);
    expect(parentRequests).toBe(1);
  },
);

test("a result that waits for a busy parent wakes it when its turn ends", async () => {
  const host = await installed();
  const session = await host.setup.start();
  await host.delegate(session, task("Look"));
  const worker = await host.nextRequest();
  const asked = [];
  host.model.onParent = (request) => asked.push(request);
  await session.prompt("Think for a while.", "starting a turn");
  await expect.poll(() => asked.length, patience).toBe(1);
  worker.reply({ text: "Apples" });
  await expect.poll(() => isAlive(worker.pid), patience).toBe(false);
  asked[0].reply({ text: "Thought." });
  await expect.poll(() => asked[1]?.messages.at(-1).text, patience).toContain("Apples");
});
