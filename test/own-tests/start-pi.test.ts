import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { validateTrace } from "../../spec/generated/validators/trace.ts";
import { paneProblem } from "../../src/rig/panes.ts";
import { startPi } from "../../src/testing.ts";
import { folderWith, repository } from "../support/cli.ts";
import { piPath, piVersions } from "../support/real-packages.ts";
import { isRunning } from "../support/reports.ts";

const shape = (name) => join(repository, "conformance/small-hosts/shapes", name);
const owl = (keys = "tools: read") => ({
  "{agentDir}/agents/owl.md": `---\ndescription: Counts\n${keys}\n---\nCount.\n`,
});
const start = (name, options = {}) =>
  startPi({ packages: [shape(name)], files: owl(), pi: piPath(), timeoutMs: 60_000, ...options });
const job = { agent: "owl", task: "Count the stars" };

test.for(piVersions)("a child inside Pi %s shows what it got, and ends in every way", async (version) => {
  await using pi = await start("plain", {
    pi: piPath(version),
    model: "anthropic/owl-4",
    thinking: "xhigh",
    tools: ["ls"],
    files: { ...owl(), "stars.txt": "Seven." },
  });
  expect(await pi.startTurn()).toMatchObject({ tools: ["ls", "delegate"], model: "owl-4" });
  await pi.endTurn();

  const call = pi.call("delegate", job);
  const child = await pi.nextChild();
  expect(child).toMatchObject({ tools: ["read"], task: job.task, model: "owl-4", thinking: "xhigh" });
  expect([child.pid, child.prompt]).toEqual([undefined, expect.stringContaining("Count.")]);
  await expect(child.kill()).rejects.toThrow("runs inside the parent's Pi");
  expect(await child.call("read", { path: "stars.txt" })).toBe("Seven.");
  await child.reply("There are seven.");
  expect(await call).toMatchObject({ text: "There are seven.", isError: false });

  const endings = [
    [(each) => each.reply("There are", { stopReason: "length" }), "length"],
    [(each) => each.reply("There are", { stopReason: "aborted" }), "aborted"],
    [(each) => each.reply("There are", { stopReason: "error" }), "out of print"],
    [(each) => each.fail("No key", { status: 401 }), "401.*No key"],
  ];
  for (const [end, said] of endings) {
    const failed = pi.call("delegate", job);
    await end(await pi.nextChild());
    expect(await failed).toMatchObject({ isError: true, text: expect.stringMatching(said) });
  }

  const calls = ["North", "South"].map((task) => pi.call("delegate", { ...job, task }));
  for (const each of [await pi.nextChild(), await pi.nextChild()].reverse())
    await each.reply(`${each.task}!`);
  expect((await Promise.all(calls)).map(({ text }) => text)).toEqual(["North!", "South!"]);
});

test("a child with a process is killed, ignores SIGTERM but not the signal of an abort, and is ended by close", async () => {
  const pi = await start("child-process");
  const killed = pi.call("delegate", job);
  await (await pi.nextChild()).kill();
  expect((await killed).isError).toBe(true);
  expect(await pi.until(() => pi.processes.find(({ status }) => status))).toMatchObject({
    command: expect.stringContaining("--tools 'read'"),
    status: "SIGKILL",
  });

  pi.call("delegate", job);
  const stopped = await pi.nextChild();
  await stopped.misbehave("ignoresSignals");
  await stopped.kill("SIGTERM");
  await expect(stopped.untilStopped()).rejects.toThrow("Waited for child 2 to stop, but Pi became quiet.");
  await pi.abort();
  await stopped.untilStopped();
  await stopped.untilStopped();

  const left = pi.call("delegate", job);
  const held = await pi.nextChild();
  const pids = [held.pid, pi.processes[0].pid];
  expect(pids.filter(isRunning)).toEqual(pids);
  await pi.close();
  await expect.poll(() => pids.filter(isRunning), { timeout: 20_000 }).toEqual([]);
  expect(existsSync(pi.path("{scratch}"))).toBe(false);
  await expect(left).rejects.toThrow("Pi was stopped");
  for (const late of [pi.call("delegate", job), pi.nextChild(), held.reply("Late"), pi.untilQuiet()])
    await expect(late).rejects.toThrow("was closed");
});

test("a child in a pane comes like any other", async (context) => {
  context.skip(paneProblem("tmux") !== undefined, "tmux cannot be started here");
  await using pi = await start("tmux", { pane: "tmux" });
  const call = pi.call("delegate", job);
  await (await pi.nextChild()).reply("Seven.");
  expect((await call).text).toBe("Seven.");
});

test("a wait that runs out says what it was for and what happened instead, and names its trace", async () => {
  const trace = folderWith();
  await using pi = await start("later-message", { trace });
  pi.call("dispatch", { ...job, agent: "\u001b[2Jbat" });
  const { message } = await pi.nextChild().catch((error) => error);
  expect(message).toMatch(
    /^Waited for a child, but Pi became quiet\..*told: There is no role "\\u001b\[2Jbat"/s,
  );
  const [name] = readdirSync(trace);
  expect(message).toContain(`rolecall report '${join(trace, name)}'`);
  expect(validateTrace(JSON.parse(readFileSync(join(trace, name), "utf8")))).toBe(true);

  pi.call("dispatsh", job);
  await expect(pi.nextChild()).rejects.toThrow('no tool "dispatsh". Did you mean "dispatch"?');
  await expect(pi.type("/owls")).rejects.toThrow('no command "owls"');

  await pi.call("dispatch", job);
  const child = await pi.nextChild();
  await expect(pi.nextMessage()).rejects.toThrow("Child 1 waits for a reply.");
  await child.reply("Seven.");
  expect((await pi.nextMessage(/Seven/)).text).toBe("owl: Seven.");
});

const asking = `export default (pi) => {
  pi.on("session_start", ({ reason }, { ui }) => ui.notify(reason + " " + process.env.NEST));
  pi.registerCommand("perch", {
    async handler(_text, { ui }) {
      const tree = await ui.select("Which tree?", ["The oak", "The elm"]);
      ui.notify([tree, await ui.confirm("Sure?", "It is high")].join());
    },
  });
};`;

test("a user types a command, answers its dialogs, reloads, starts afresh and quits", async () => {
  await using pi = await startPi({
    packages: [join(folderWith({ "asking.js": asking }), "asking.js")],
    env: { NEST: "{home}/nest" },
    dialogs: [{ matches: "sure", answer: true }],
    pi: piPath(),
  });
  const typed = pi.type("/perch");
  const dialog = await pi.nextDialog();
  expect(dialog).toMatchObject({ text: "Which tree?", options: ["The oak", "The elm"] });
  await expect(dialog.answer("ash")).rejects.toThrow("Its choices are The oak and The elm.");
  await dialog.answer("elm");
  expect(await typed).toBe("The elm,true");

  await pi.reload();
  expect(await pi.newSession()).toBe(true);
  await pi.untilQuiet();
  await pi.quit();
  await expect(pi.reload()).rejects.toThrow("has quit");
  await pi.restart();
  const starts = pi.notices.filter((notice) => notice.endsWith(` ${pi.path("{home}/nest")}`));
  expect([...new Set(starts.map((notice) => notice.split(" ")[0]))]).toEqual(["startup", "reload", "new"]);
  expect(starts.at(-1)).toMatch(/^startup/);
});

const drawing = `export default (pi) => {
  let hoots = 0;
  pi.on("session_start", (_event, { ui, mode }) => {
    ui.setWidget("owls", () => ({ render: (width) => [mode + " " + width + " hoots " + hoots], invalidate() {} }));
    ui.onTerminalInput((data) => (data === "\\x1bh" ? (hoots++, { consume: true }) : undefined));
  });
  pi.registerCommand("perch", { handler: async (_text, { ui }) => ui.notify(await ui.input("Where?")) });
};`;

test.for(piVersions)("the terminal of Pi %s draws what a package shows, and takes keys", async (version) => {
  await using pi = await startPi({
    packages: [join(folderWith({ "drawing.js": drawing }), "drawing.js")],
    terminal: true,
    pi: piPath(version),
  });
  expect(await pi.screen()).toContain("tui 120 hoots 0");
  await pi.press("alt+h", "/perch ", "enter");
  await (await pi.nextDialog()).answer("On the oak");
  expect(await pi.screen("On the oak")).toContain("hoots 1");

  await pi.newSession();
  await pi.startTurn();
  await pi.press("escape");
  expect(await pi.screen(/aborted/i)).not.toContain("On the oak");
  await expect(pi.screen("a bat")).rejects.toThrow(/to show a bat.*tui 120 hoots 0/s);
});

test.for(["several-calls", "control-tools", "later-message"])(
  "launch() needs no tool's name on the host %s",
  async (name) => {
    await using pi = await start(name);
    const launched = pi.launch("owl", job.task);
    const child = await pi.nextChild();
    expect(child.task).toBe(job.task);
    await child.reply("Seven.");
    expect(await launched).toMatchObject({ text: expect.stringContaining("Seven."), isError: false });
  },
);

test("close ends a search for the way to launch, and removes its folder too", async () => {
  const marking = `import { writeFileSync } from "node:fs";
    import host from ${JSON.stringify(join(shape("plain"), "index.js"))};
    export default (pi) => { writeFileSync(MARK, process.env.HOME); host(pi); };`;
  const mark = join(folderWith(), "home");
  const folder = folderWith({ "index.js": marking.replace("MARK", JSON.stringify(mark)) });
  const pi = await startPi({ packages: [folder], pi: piPath() });
  const launched = pi.launch("owl", job.task);
  const home = () => readFileSync(mark, "utf8");
  await expect.poll(() => ["", pi.path("{home}")].includes(home()), { timeout: 60_000 }).toBe(false);
  await pi.close();
  expect(existsSync(home())).toBe(false);
  await expect(launched).rejects.toThrow();
});

test.for([
  [{ pakages: [] }, 'no option "pakages". Did you mean "packages"?'],
  [{ packages: "." }, `"packages" must be a list of texts, and is '.'`],
  [{ packages: ["./nowhere"] }, "./nowhere does not exist"],
  [{ thinking: "deep" }, "one of off, minimal"],
  [{ model: "haiku" }, "a name such as"],
  [{ dialogs: [{ matches: "(", answer: true }] }, "Invalid regular expression"],
  [{ files: { "../../../outside": "" } }, "outside the scratch folder"],
  [{ files: { "{agent}/a.md": "" } }, "starts with none of {agentDir}"],
  [{ files: { "{agentDir}/settings.json": {} } }, 'Use the option "settings"'],
  [{ pi: "./no-pi" }, "no pi executable"],
])("%j is refused with its cause", async ([options, cause]) => {
  await expect(startPi({ pi: piPath(), ...options })).rejects.toThrow(cause);
});

test.for([
  [{ "index.js": 'throw new Error("No perch");' }, "No perch"],
  [{}, "skipped owls in silence"],
])("a package with %j does not load, and that is said", async ([files, cause]) => {
  const manifest = { name: "owls", pi: { extensions: ["./index.js"] } };
  const packages = [folderWith({ "package.json": manifest, ...files })];
  await expect(startPi({ packages, pi: piPath() })).rejects.toThrow(cause);
});

test("Pi is not quiet while it waits to ask a provider again", async () => {
  await using pi = await start("child-process", {
    settings: { retry: { enabled: true, baseDelayMs: 2500 } },
  });
  const call = pi.call("delegate", job);
  await (await pi.nextChild()).fail("The server is overloaded", { status: 503 });
  await (await pi.nextChild()).reply("There are seven.");
  expect((await call).text).toBe("There are seven.");
});
