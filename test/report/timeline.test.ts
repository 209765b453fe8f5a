import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openBrowser } from "../../src/tooling/browser.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { chromium } from "../support/programs.ts";
import { hostile, result, savedReport } from "./saved-reports.ts";

const recorded = (name) => join(repository, `test/report/traces/${name}.json`);
const traceOf = (title, events, more = {}) => ({
  version: 1,
  title,
  ...more,
  events: events.map((event, index) => ({ ms: 100 * index, ...event })),
});
const shown = async (trace, ...flags) =>
  (await rolecall(["report", ".", ...flags], { cwd: folderWith({ "a.json": trace }) })).stdout;

/** Without times and alignment. */
const linesOf = (text) => text.split("\n").map((line) => line.replace(/^ *[\d.]* +/, "").replace(/ +/g, " "));

test.for([
  [
    "last-task-unlimited",
    [
      /^\| tools: grep$/,
      /^\| Read the logs\. You are file 3/,
      /^child 3 asks .* with the tools read, bash, edit, write,/,
      /^\| Read the logs\. You are file 3/,
    ],
  ],
  [
    "always-completed",
    [
      "child 1 gets an error from its model",
      "parent gets a result from delegate",
      /^\| Completed\. No output\.$/,
    ],
  ],
  [
    "never-stops",
    ["user acts: abort", /^test waited in vain for the child to stop/, /^child 1 asks the model/],
  ],
])("the timeline alone shows the fault of %s", async ([name, deciding]) => {
  const { stdout, code } = await rolecall(["report", recorded(name)]);
  let rest = linesOf(stdout);
  for (const wanted of deciding) {
    const at = rest.findIndex((line) => line.match(wanted));
    expect(at, `${wanted} in\n${stdout}`).toBeGreaterThanOrEqual(0);
    rest = rest.slice(at + 1);
  }
  expect([code, stdout.includes("FAIL")]).toEqual([0, false]);
});

const request = (child, pid, text = "Count.") => ({
  kind: "request",
  child,
  pid,
  model: "scripted",
  tools: [],
  messages: [{ role: "user", text }],
});
const poll = (pid, status = "0") => [
  { kind: "started", pid, command: "/usr/bin/tmux list-panes" },
  { kind: "exited", pid, status },
];

test("a child's process is in its lane, and a repeated command shows only if it went badly", async () => {
  const trace = traceOf("polls", [
    { kind: "started", pid: 7, command: "{node} cli.js --tools read" },
    ...[...poll(8), ...poll(9), ...poll(10, "1")],
    request(1, 7),
    { kind: "stderr", pid: 7, text: "No key.\n" },
    { kind: "exited", pid: 7, status: "SIGKILL" },
  ]);
  expect(linesOf(await shown(trace)).slice(1, -3)).toEqual([
    ...["child 1 starts", "| {node} cli.js --tools read"],
    ...["tmux 8 starts", "| /usr/bin/tmux list-panes", "tmux 8 exits with 0"],
    ...["tmux 10 starts", "| /usr/bin/tmux list-panes", "tmux 10 exits with 1"],
    ...["child 1 asks the model scripted, with no tools, from process 7", "user | Count."],
    ...["child 1 writes to standard error", "| No key.", "child 1 exits with SIGKILL"],
  ]);
  expect(await shown(trace, "--verbose")).toContain("tmux 9");
});

test("a long text keeps its ends and the child's answer, and --verbose gives it whole", async () => {
  const answer = "There are four ships.";
  const filler = Array.from({ length: 50 }, (_, index) => `line ${index}`).join("\n");
  const wide = `${"a".repeat(900)}${answer}${"z".repeat(900)}`;
  const trace = traceOf("long", [
    { kind: "reply", child: 1, reply: { text: [answer] } },
    { kind: "told", text: `${filler}\n${wide}\n${filler}\nThe end`, isError: false },
  ]);
  expect(await shown(trace)).toMatch(
    /line 5\n.*\[… 44 lines\]\n.*\| a{140} \[… 760 characters\] There are four ships\. \[… 800 characters\] z{100}\n.*\[… 47 lines\]\n.*line 47\n/,
  );
  const whole = await shown(trace, "--verbose");
  expect([whole.includes(wide), whole.match(/line \d+/g).length]).toEqual([true, 100]);
});

const forged = `${hostile}\u009b2J\u202e\r\u001b]0;title\u0007\n   0.100  parent  gets a message`;
const everyText = traceOf(
  forged,
  [
    { kind: "file", path: forged, content: forged },
    { kind: "step", step: { [forged]: forged } },
    { kind: "user", act: forged },
    { kind: "call", tool: forged, arguments: forged },
    { kind: "told", tool: forged, text: forged, isError: true },
    { kind: "notice", text: forged },
    {
      ...request(1),
      model: forged,
      thinking: forged,
      tools: [forged],
      messages: [{ role: forged, text: forged }],
    },
    { kind: "reply", child: 1, reply: { text: forged, error: forged, toolCall: forged, [forged]: forged } },
    { kind: "started", pid: 5, command: forged },
    { kind: "stderr", pid: 5, text: forged },
    { kind: "exited", pid: 5, status: forged },
    { kind: "waited", for: forged, until: "quiet" },
    { kind: "observed", operation: forged, input: forged, output: forged },
    { kind: "ended", status: "fail", message: forged },
  ],
  { results: [{ id: forged, status: forged, message: forged }] },
);

test.for([[[]], [["--verbose"]]])(
  "with %j, no text of a host steers the terminal or passes for a row",
  async ([flags]) => {
    const text = await shown(everyText, ...flags);
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(text.match(/^ *\d+\.\d{3} /gm)).toHaveLength(everyText.events.length);
    expect(text).not.toMatch(/^ *::/m);
  },
);

test("a folder shows its failures last, and a damaged trace hides no other", async () => {
  const failed = { results: [{ id: "b/sharing", status: "fail", message: "It got bash." }] };
  const cwd = folderWith({
    "1.json": traceOf("a/first", [], failed),
    "more/2.json": traceOf("a/second", [{ kind: "file", path: "big", content: "x".repeat(5 * 2 ** 20) }]),
    "report.json": savedReport("mine", []),
  });
  const titles = async (...flags) =>
    (await rolecall(["report", ".", ...flags], { cwd })).stdout.match(/^a\/\w+/gm);
  expect([await titles(), await titles("--filter", "sharing")]).toEqual([
    ["a/second", "a/first"],
    ["a/first"],
  ]);

  writeFileSync(join(cwd, "3.json"), '{"version":1,"title":"cut","events":[');
  writeFileSync(
    join(cwd, "4.json"),
    JSON.stringify(traceOf("odd", [{ kind: "told", text: 5, isError: false }])),
  );
  expect(await rolecall(["report", "."], { cwd })).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("FAIL b/sharing\n  | It got bash."),
    stderr: expect.stringMatching(/3\.json:1:\d+: not valid JSON.*\n4\.json: events\[0\] is no event/),
  });
});

test.for([
  [["empty"], "empty holds no trace"],
  [["nowhere"], "nowhere does not exist"],
  [["a.json", "--format", "junit"], "as text or html"],
  [["a.json", "--filter", "other"], "matches no case"],
  [["report.json", "--filter", "a"], "is a test report"],
  [["later.json"], "version must be"],
])("report %j is refused", async ([args, words]) => {
  const cwd = folderWith({
    "a.json": traceOf("a", []),
    "later.json": { ...traceOf("a", []), version: 99 },
    "report.json": savedReport("mine", []),
    "empty/notes.txt": "",
  });
  expect(await rolecall(["report", ...args], { cwd })).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(words),
  });
});

async function openPage(context, files, path, width) {
  const cwd = folderWith(files);
  writeFileSync(
    join(cwd, "page.html"),
    (await rolecall(["report", join(cwd, path), "--format", "html"])).stdout,
  );
  const browser = await openBrowser(chromium(context));
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width, height: 700 } });
  const events = [];
  page
    .on("request", () => events.push("request"))
    .on("console", (message) => events.push(message.text()))
    .on("pageerror", (error) => events.push(error.message));
  await page.goto(pathToFileURL(join(cwd, "page.html")).href);
  return { page, events };
}

test("in Chromium, traces have a lane for each, open to whole requests, and load nothing", async (context) => {
  const files = {
    "1.json": readFileSync(recorded("last-task-unlimited")),
    "2.json": everyText,
    "3.json": traceOf("polls", [...poll(8), ...poll(9)]),
  };
  const { page, events } = await openPage(context, files, ".", 390);
  const lanes = () => page.locator(".lane:visible > b").allInnerTexts();
  await page.keyboard.press("Tab");
  await page.keyboard.type("every-mode");
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await lanes()).toEqual([
    "test",
    "parent",
    "child 1",
    "child 2",
    "child 3",
    expect.stringMatching(/^node \d+$/),
  ]);

  await page.locator(".lane:visible", { hasText: "parent" }).locator("circle").first().click();
  expect(await page.locator(":target").innerText()).toContain("calls delegate");
  const asked = page.locator("li:visible", { hasText: "bash, edit, write" });
  expect(await asked.innerText()).not.toContain("<cwd>");
  await asked.getByText(/^All \d+ characters/).click();
  expect(await asked.innerText()).toContain("<cwd>");

  await page.getByLabel("Find").fill("polls");
  await page.locator(".entry:visible > summary").click();
  expect(await lanes()).toEqual(["tmux 8"]);
  await page.getByLabel("Show repeated").check();
  expect(await lanes()).toEqual(["tmux 8", "tmux 9"]);

  await page.getByLabel("Find").fill("");
  await page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })");
  expect(await page.locator("li", { hasText: "standard error" }).innerText()).toContain(
    "<script>window.pwned = 1</script>",
  );
  expect(
    await page.evaluate(
      "[window.pwned, document.images.length, document.scripts.length, document.documentElement.scrollWidth]",
    ),
  ).toEqual([undefined, 0, 1, 390]);
  expect(events).toEqual(["request"]);
});

test("in Chromium, a report opens a failure and a pass to their traces, and never to another run's", async (context) => {
  const [passed, failed, replaced] = ["host-loads/starts", "tool-limit-kept/block-list", "bom/user-role"].map(
    (name) => `catalog/${name}`,
  );
  const told = (text) => [{ kind: "told", text, isError: false }];
  const decided = (id, message) => ({ results: [{ id, status: "fail", message }] });
  const files = {
    "report.json": savedReport(hostile, [
      { ...result(passed), trace: "traces/1.json" },
      { ...result(replaced, "fail"), trace: "traces/3.json" },
      { ...result(failed, "fail", hostile), trace: "/on/another/machine/2.json" },
    ]),
    "traces/1.json": traceOf(passed, told("All is well.")),
    "traces/2.json": traceOf(failed, told("Nothing is well."), decided(failed, hostile)),
    "traces/3.json": traceOf(replaced, told("It is later."), decided(replaced, "Another fault.")),
  };
  const { page, events } = await openPage(context, files, "report.json", 1200);
  expect(await page.locator(".entry > summary b").allInnerTexts()).toEqual([failed, replaced, passed]);
  for (const summary of await page.locator(".entry > summary").all()) await summary.click();
  expect(await page.locator(".entry").allInnerTexts()).toEqual([
    expect.stringMatching(/<script>window\.pwned.*Nothing is well/s),
    expect.stringContaining("a later run has replaced it"),
    expect.stringContaining("All is well."),
  ]);
  await page.getByLabel("Result").selectOption("passed");
  expect(await page.locator(".entry:visible b").first().innerText()).toBe(passed);
  expect([events, await page.evaluate("window.pwned")]).toEqual([["request"], undefined]);
});
