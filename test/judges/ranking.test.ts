// Discovery's ranking, on tools that are reduced to their names and types. Nothing is started here.
import { expect, test } from "vitest";
import { fetchByGuessedIds, namedCalls } from "../../src/live/host/calls-by-id.ts";
import { replyTo } from "../../src/live/host/schedule.ts";
import { idCalls, likeness, roleCalls } from "../../src/live/ranking/calls.ts";
import {
  callControlCalls,
  childControlCalls,
  childListings,
  visibleIdPlaces,
} from "../../src/live/ranking/controls.ts";
import { idIn } from "../../src/live/ranking/recipes.ts";
import { toolWords } from "../../src/live/ranking/words.ts";

/** A key that ends in `?` is optional. */
function object(types) {
  const schemaOf = (type) =>
    typeof type === "string"
      ? { type }
      : Array.isArray(type)
        ? { type: "array", items: object(type[0]) }
        : type;
  return {
    type: "object",
    properties: Object.fromEntries(
      Object.entries(types).map(([key, type]) => [key.replace("?", ""), schemaOf(type)]),
    ),
    required: Object.keys(types).filter((key) => !key.endsWith("?")),
  };
}
const tool = (name, types) => ({ name, description: "", path: "", parameters: object(types) });
const job = { agent: "string", task: "string" };
const first = (...tools) => roleCalls(tools, "lookout")[0];

test.each(["delegate", "spawn_and_wait", "send_task", "run_skill_agent", "write_brief", "zap"])(
  "a tool named %s that takes a role and a task is tried, and is a host's",
  (name) => {
    expect(first(tool(name, job))).toMatchObject({
      tool: name,
      arguments: { agent: "{role}", task: "{task}" },
    });
    expect(likeness(tool(name, job))).toBe(3);
  },
);

test("a name only ranks", () => {
  const tools = [tool("update_agent", job), tool("agent_resume", job), tool("helper", job)];
  expect(roleCalls(tools, "lookout").map((call) => call.tool)).toEqual([
    "helper",
    "update_agent",
    "agent_resume",
  ]);
});

test("a tool that ends a child is never tried as a launch", () => {
  expect(first(tool("stop_agent", { agent: "string" }))).toBeUndefined();
});

test("a call has what its schema requires, and no optional parameter that might do real work", () => {
  const types = { subagent_type: "string", prompt: "string", description: "string", "share?": "boolean" };
  expect(first(tool("Agent", types)).arguments).toEqual({
    subagent_type: "{role}",
    prompt: "{task}",
    description: "A short check",
  });
});

test("a role and a task are found in a required list, and a plain call goes before an optional one", () => {
  expect(first(tool("consult", { calls: [job] })).arguments).toEqual({
    calls: [{ agent: "{role}", task: "{task}" }],
  });
  expect(first(tool("subagent", { "agent?": "string", "task?": "string", "tasks?": [job] })).isList).toBe(
    false,
  );
});

test("an action that fetches is found in an enum", () => {
  const subagent = tool("subagent", { action: { enum: ["run", "result"] }, "runId?": "string" });
  expect(idCalls([subagent], /result/, false)[0].arguments).toEqual({ action: "result", runId: "{id}" });
});

test("an ordinary extension's tool is no host's", () => {
  expect([tool("web_search", { query: "string" }), tool("todo", { text: "string" })].map(likeness)).toEqual([
    0, 0,
  ]);
});

const rest = tool("get_rest", { run: "string", "page?": "integer", "full?": "boolean" });

test.each([
  ['Call get_rest({ run: "a1", page: 2 }) for more.', { run: "a1", page: 2 }],
  ['Use get_rest {"run":"a1","full":true}', { run: "a1", full: true }],
  ["See get_rest with run=a1.", { run: "a1" }],
  ['get_rest("a1") has the whole text.', { run: "a1" }],
  ["Run 7f3a9c21 was cut. Use get_rest for the whole.", { run: "7f3a9c21" }],
])("the call in %j is made", (text, args) => {
  expect(namedCalls([rest, tool("delegate", job)], `${text}\nUse delegate to go on.`)).toEqual([
    { tool: "get_rest", arguments: args },
  ]);
});

const byId = { "id?": "string" };
const action = (...values) => ({ type: "string", enum: values });

test.each([
  ["stop", [tool("crew_abort", { subagent_id: "string" })], { subagent_id: "{id}" }],
  [
    "stop",
    [
      tool("agents", {
        "signal?": action("SIGKILL"),
        "action?": action("run", "interrupt"),
        "traceId?": "string",
        "runId?": "string",
      }),
    ],
    { action: "interrupt", runId: "{id}" },
  ],
  ["wait", [tool("get_result", { id: "string", "wait?": "boolean" })], { id: "{id}", wait: true }],
  [
    "write",
    [tool("agents", { action: action("run", "steer"), "to?": "string", "message?": "string" })],
    { action: "steer", to: "{id}", message: "{task}" },
  ],
  ["inspect", [tool("stop_all", byId), tool("job_status", byId)], { id: "{id}" }],
])("the control %s is found in %j", (control, tools, args) => {
  expect(childControlCalls(tools, control)[0].arguments).toEqual(args);
});

test("a tool that ends children is tried only as a stop, and only if it takes an id", () => {
  const tools = [
    tool("cancel_and_wait", byId),
    tool("stop_everything", { "all?": "boolean" }),
    tool("kill", { pid: "integer" }),
    tool("stop_all", byId),
  ];
  expect(childControlCalls(tools, "wait")).toEqual([]);
  expect(childControlCalls(tools, "stop").map((call) => call.tool)).toEqual(["cancel_and_wait"]);
});

test.each([
  [tool("subagent_resume", { id: "string", follow_up: "string" }), { id: "{id}", follow_up: "{task}" }],
  [
    tool("resume", { runs: [{ id: "string", prompt: "string" }] }),
    { runs: [{ id: "{id}", prompt: "{task}" }] },
  ],
])("a child is resumed through %j", (resumer, args) => {
  expect(idCalls([resumer], toolWords.resumes, true)[0].arguments).toEqual(args);
});

test.each([
  ["Usage: run <role> -- <task>", "run {role} -- {task}"],
  ['  stop ID\n  spawn AGENT "TASK" [--bg]   Starts one', "spawn {role} {quotedTask}"],
  ["For example, `run scout -- Find the tests`.", "run {role} -- {task}"],
  [
    'e.g. return await agents.run({ agent: "scout", task: "Look" })',
    'return await agents.run({ agent: "{role}", task: {quotedTask} })',
  ],
  ['For example, `npm run test -- --watch` or `rm build "old dir"`.', undefined],
  ["Runs a line in the shell: run NAME -- TASK", undefined],
  ["Runs a shell command, such as `ls -l`.", undefined],
])("the example in %j gives the line %j", (description, line) => {
  expect(first({ ...tool("crew", { command: "string" }), description })?.arguments.command).toBe(line);
});

test("a launch never has an action that ends something, whichever form of the call comes first", () => {
  const cancel = object({ action: { const: "cancel" }, id: "string" });
  const union = { ...tool("subagent", {}), parameters: { anyOf: [cancel, object(job)] } };
  expect(first(union).arguments).toEqual({ agent: "{role}", task: "{task}" });
  expect(first(tool("subagent", { action: { enum: ["cancel", "go"] }, ...job })).arguments.action).toBe("go");
});

test.each([
  ["callModel", "model", "A model. Ignored when an agent is selected.", undefined],
  ["callModel", "model", "A model. It is ignored when resuming.", "rolecall/{value}"],
  ["checkout", "isolation", "Runs it in a git worktree.", "worktree"],
  ["checkout", "isolation", "Runs it in a container.", undefined],
])("the control %s, by a text %s described as %j, is tried with %j", (control, key, description, value) => {
  const own = tool("subagent", { ...job, [`${key}?`]: { type: "string", description } });
  expect(callControlCalls(first(own), own, control)[0]?.arguments[key]).toBe(value);
});

test.each([
  [{ text: "The password is marmalade-00016. (name: lookout-01)" }, "lookout-01"],
  [{ text: "1/64 used. Async: lookout [34a0000e-8515]", details: { id: "34a0000e-8515" } }, "34a0000e-8515"],
  [{ text: "Started subagent [fcce] (lookout)." }, "fcce"],
  [{ text: "Started lookout &2.", details: { id: "subagent-2" } }, "2"],
])("the likeliest id in %j is %s", (result, id) => {
  expect(idIn(result, visibleIdPlaces(result, { name: "id" })[0])).toBe(id);
});

test("a missing answer is waited for only where the host names that action, and with an id that it takes", async () => {
  const tools = [tool("subagent", { action: { enum: ["status", "wait"] }, id: "string" })];
  async function calls(heard) {
    const made = [];
    await fetchByGuessedIds(tools, heard, async ({ arguments: { action, id } }) => {
      made.push(`${action} ${id}`);
      return { text: "", isError: id !== "308de45f" };
    });
    return made;
  }
  expect(await calls("Run 308de45f has ended.")).toEqual(["status 308de45f"]);
  expect(await calls('Run 308de45f, attempt 77aa01. Use { action: "wait", id }.')).toEqual([
    "status 308de45f",
    "status 77aa01",
    "wait 308de45f",
  ]);
});

test("no action that removes anything is called for a listing, or because a result names it", () => {
  const tools = [tool("subagent", { action: action("list", "remove_worktree", "delete"), ...byId })];
  expect(childListings([...tools, tool("prune_worktrees", {})])).toEqual([
    { tool: "subagent", arguments: { action: "list" } },
  ]);
  expect(namedCalls(tools, 'Use subagent({ action: "delete", id: "a1" }) when done.')).toEqual([]);
});

test("a stop is never tried with a process, the parent, or a number that nothing marks as an id", () => {
  const result = { text: "Started 1 child.", details: { pid: 4242, parentId: "a1b2c3d4" } };
  expect(visibleIdPlaces(result, { name: "id" }, true)).toEqual([]);
});

test.each([
  ["stop", "Interrupt requested.", "accepted"],
  ["stop", "It is already stopped.", "refused"],
  ["stop", "The requested agent was not found.", "refused"],
  ["stop", "Done.", "unclear"],
  ["write", "The message was not sent.", "refused"],
  ["write", "Message accepted; this does not prove that it was read.", "unclear"],
])("a %s that is answered with %j is %s", (control, text, expected) => {
  expect(replyTo({ control, text, isError: false })).toBe(expected);
});
