import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { loadSuite } from "../../src/live/runner/cases/suite.ts";
import { features } from "../../src/report/matrix/features.ts";
import { unusualCases } from "../../src/report/matrix/unusual.ts";
import { openBrowser } from "../../src/tooling/browser.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { chromium, requireReportTool } from "../support/programs.ts";
import { hostile, result, savedReport } from "./saved-reports.ts";

const [loads, limit, bom] = [
  "catalog/host-loads/starts",
  "catalog/tool-limit-kept/block-list",
  "catalog/bom/user-role",
];

async function matrixPage(reports) {
  const cwd = folderWith({ ...reports });
  await rolecall(["matrix", ...Object.keys(reports), "--out", "site"], { cwd });
  return readFileSync(join(cwd, "site/index.html"), "utf8");
}

async function matrix() {
  const cwd = folderWith({
    "1.json": savedReport("@a/good", [result(loads), result(limit), result(bom)], { verdict: "conformant" }),
    "2.json": savedReport("@a/good", [result(loads), result(limit, "not-observable"), result(bom)], {
      verdict: "conformant",
      pi: "1.0.3",
    }),
    "3.json": savedReport(
      `z../${hostile}`,
      [result(loads), result(limit, "fail", hostile), result(bom, "expected-failure")],
      { verdict: "conformant" },
    ),
  });
  const { stdout } = await rolecall(["matrix", "1.json", "2.json", "3.json", "--out", "site"], { cwd });
  return stdout
    .trimEnd()
    .split("\n")
    .map((file) => join(cwd, file));
}

test("each host gets one well-formed badge, with its worst verdict", async () => {
  const [, good, bad, ...more] = await matrix();
  expect([good, more]).toEqual([expect.stringMatching(/site.a-good\.svg$/), []]);
  expect(readFileSync(good, "utf8")).toContain("2/2 passed · partial, 1/2 MUST · Pi 1.0.3, 1.10.0");
  const tags = [];
  const parser = new (requireReportTool("saxes").SaxesParser)();
  parser.on("opentag", ({ name }) => tags.push(name));
  parser.write(readFileSync(bad, "utf8")).close();
  expect([tags[0], tags.includes("script")]).toEqual(["svg", false]);
});

test("the badge of a host's newest version has a name that no release changes", async () => {
  const at = (version) => {
    const report = savedReport("mine", [result(loads)]);
    return { ...report, subject: { ...report.subject, version } };
  };
  const cwd = folderWith({ "a.json": at("1.10.0"), "b.json": at("1.10.0-rc.1"), "c.json": at("1.9.0") });
  await rolecall(["matrix", "a.json", "b.json", "c.json", "--out", "site"], { cwd });
  expect(readdirSync(join(cwd, "site")).sort()).toEqual([
    "index.html",
    "mine-1.10.0-rc.1.svg",
    "mine-1.9.0.svg",
    "mine.svg",
  ]);
  expect(readFileSync(join(cwd, "site/mine.svg"), "utf8")).toContain("mine 1.10.0: ");
});

test("in Chromium the page filters, opens evidence by keyboard, follows the theme and loads nothing", async (context) => {
  const browser = await openBrowser(chromium(context));
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const events = [];
  page
    .on("request", () => events.push("request"))
    .on("console", (message) => events.push(message.text()))
    .on("pageerror", (error) => events.push(error.message));
  await page.goto(pathToFileURL((await matrix())[0]).href);
  const shownRows = async () =>
    (await page.locator("#requirements th[scope=row]:visible").allInnerTexts()).map(
      (text) => text.split("\n")[0],
    );
  expect(await shownRows()).toEqual(["catalog/host-loads", "catalog/tool-limit-kept", "catalog/bom"]);

  await page.getByLabel("Find a requirement").fill("widened");
  expect(await shownRows()).toEqual(["catalog/tool-limit-kept"]);
  await page.locator("#requirements td > .gap").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("dialog").innerText()).toContain("</pre><script>window.pwned = 1</script>");
  await page.keyboard.press("Escape");
  expect(
    await page.evaluate("[document.activeElement.textContent, window.pwned, document.images.length]"),
  ).toEqual(["✗ 1 of 1 fail", undefined, 0]);

  await page.getByLabel("Find a requirement").fill("");
  await page.getByLabel("Only failing").check();
  await page.getByLabel("Level").selectOption("SHOULD");
  expect(await shownRows()).toEqual(["catalog/bom"]);
  await page.getByLabel("Find a host").fill("@a/good");
  expect([await shownRows(), await page.locator("#requirements thead th:visible").count()]).toEqual([[], 3]);

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  expect(await background()).toBe("rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).toBe("rgb(13, 17, 23)");
  expect(events).toEqual(["request"]);
});

test("in a narrow window the heads stay in view, and nothing covers the focused button", async (context) => {
  const browser = await openBrowser(chromium(context));
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 400 } });
  const results = Array.from({ length: 7 }, (_, row) => result(`catalog/row-${row}/a`, "fail"));
  await page.setContent(
    await matrixPage(
      ["a", "b", "c", "d"].map((name) => savedReport(name, results, { verdict: "conformant" })),
    ),
  );
  const isUncovered = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  };
  await page.locator("#requirements td > button").last().focus();
  for (let step = 0; step < 27; step++) {
    await page.keyboard.press("Shift+Tab");
    expect(await page.locator(":focus").evaluate(isUncovered)).toBe(true);
    expect(await page.locator("tr:focus-within > th").evaluate(isUncovered)).toBe(true);
  }
  await page.keyboard.press("Enter");
  expect(await page.getByRole("dialog").count()).toBe(1);
  // Past its one failure, the focus leaves the dialog.
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  expect(await page.getByRole("dialog").count()).toBe(0);
});

/** A report of every case, in which `changes` gives the status of some, or leaves them out with `null`. */
function wholeReport(name, changes = {}, found = [], subject = {}) {
  const results = loadSuite("host")
    .filter(({ id }) => /^(catalog|delegation)\//.test(id) && changes[id] !== null)
    .map(({ id, requirement }) => ({
      ...result(id, changes[id], `It went wrong in ${id}.`),
      level: requirement.level,
    }));
  const report = savedReport(name, results);
  const verdict = Object.values(changes).includes("fail")
    ? "failing"
    : Object.keys(changes).length > 0
      ? "partial"
      : "conformant";
  const profiles = ["catalog", "delegation"].map((profile) => ({
    ...report.summary.profiles[0],
    profile,
    verdict,
  }));
  return {
    ...report,
    version: 3,
    subject: { ...report.subject, ...subject },
    features: features.map((each) => ({
      name: each.name,
      status: found.includes(each.label) ? "found" : "absent",
    })),
    summary: { ...report.summary, profiles },
  };
}

const exotic = "catalog/tool-limit-kept/space-before-colon";
const ordinary = "delegation/limit-in-every-mode/background";
const commit = "0123456789".repeat(4);

test("each case that is called unusual exists", () => {
  const named = Object.entries(unusualCases).flatMap(([id, names]) => names.map((name) => `${id}/${name}`));
  expect(loadSuite("host").map(({ id }) => id)).toEqual(expect.arrayContaining(named));
});

test("a badge is green only if every MUST was shown to hold", async () => {
  const catalogAlone = wholeReport("catalog-alone");
  catalogAlone.results = catalogAlone.results.filter(({ id }) => id.startsWith("catalog/"));
  catalogAlone.summary.profiles.pop();
  const withOwn = wholeReport("own");
  withOwn.results.push({ ...result("mine/rule/case", "fail"), origin: "own" });
  const reports = [
    wholeReport("whole"),
    wholeReport("one", { [exotic]: "fail" }),
    wholeReport("unseen", { [exotic]: "error" }),
    catalogAlone,
    withOwn,
  ];
  const cwd = folderWith({ ...reports });
  await rolecall(["matrix", ...Object.keys(reports), "--out", "."], { cwd });
  const colors = reports.map(
    ({ subject }) =>
      /#(1a7f37|946200|b42318)/.exec(readFileSync(join(cwd, `${subject.name}.svg`), "utf8"))[1],
  );
  expect(colors).toEqual(["1a7f37", "b42318", "946200", "946200", "b42318"]);
});

test("only the very files that were tested get an install line", async () => {
  const repository = "github.com/ann/host";
  const page = await matrixPage([
    wholeReport("clean", {}, [], { repository, commit }),
    wholeReport("changed", {}, [], { repository, commit, hasChanges: true }),
    wholeReport("odd", {}, [], { repository, commit: "1; rm -r ." }),
    wholeReport("pi-subagents"),
  ]);
  expect(page.match(/pi install [^<]*/g)).toEqual([`pi install git:${repository}@${commit}`]);
  const cwd = folderWith({ "a.json": wholeReport("a", {}, [], { repository: 'x.com/a/b"><script>' }) });
  const refused = await rolecall(["matrix", "a.json", "--out", "site"], { cwd });
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("repository")]);
});

test("on a phone, a reader names the hosts with a background, a stop and every MUST on limits, and sees why others fail", async (context) => {
  const both = ["background", "stop"];
  const wide = wholeReport("wide", { [exotic]: "fail", [ordinary]: "fail" }, both);
  wide.results.find(({ id }) => id === ordinary).trace = "/gone/0001.json";
  const reports = [
    wholeReport("a-long-name-of-an-owner/and-of-a-repository-too", {}, both, {
      repository: "github.com/ann/host",
      commit,
    }),
    wholeReport("deaf", { "delegation/stop-ends-child/beside-a-sibling": "fail" }, both),
    wholeReport("filtered", { [limit]: null }, both),
    wholeReport("no-stop", {}, ["background", "chain", "wait"]),
    wholeReport("rare", { [exotic]: "fail" }, both),
    wholeReport(
      "should",
      { "catalog/tool-list-read/flow-list": "fail", "delegation/stop-ends-child/queued": "fail" },
      both,
    ),
    wholeReport("unseen", { [limit]: "not-observable" }, both),
    wide,
  ];
  const events = [{ ms: 5, kind: "told", text: hostile, isError: false }];
  const cwd = folderWith({ ...reports, "traces/0001.json": { version: 1, title: ordinary, events } });
  for (const file of Object.keys(reports)) utimesSync(join(cwd, file), 0, file === "4" ? 86_400 : 0);
  await rolecall(["matrix", ...Object.keys(reports), "--out", "site"], { cwd });
  const browser = await openBrowser(chromium(context));
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  await page.goto(pathToFileURL(join(cwd, "site/index.html")).href);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(375);
  const ofAll = (selector, read) => page.locator(selector).evaluateAll(read);
  const shown = () =>
    ofAll("#scores tbody tr:visible", (rows) => rows.map((row) => row.dataset.name.split("-")[0]));
  expect(await ofAll("[data-column=limits] button", (all) => all.map((each) => each.className))).toEqual(
    "kept kept unshown kept failed kept unshown failed".split(" "),
  );

  const sorted = async (order) => {
    await page.getByLabel("Sort by").selectOption(order);
    return (await shown()).join(" ");
  };
  expect(await sorted("limits")).toBe("a deaf no should filtered unseen rare wide");
  expect(await sorted("date")).toMatch(/^rare a /);
  expect(await sorted("mode chain")).toMatch(/^no a /);

  const dialog = page.getByRole("dialog").last();
  await page.locator("[data-name=wide] [data-column=limits] button").press("Enter");
  expect(await dialog.locator("li b").allInnerTexts()).toEqual([
    "MUST, ordinary input:",
    "MUST, unusual input:",
  ]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const evidence = page.getByRole("dialog", { name: "limit-in-every-mode" });
  expect(await evidence.locator(".events").innerText()).toContain("</pre><script>window.pwned = 1</script>");
  expect(await evidence.locator("summary, figcaption").allInnerTexts()).toEqual([
    `It went wrong in ${ordinary}. background, ordinary input`,
    `It went wrong in ${ordinary}.`,
  ]);
  expect(await page.evaluate("[window.pwned, document.images.length]")).toEqual([undefined, 0]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");

  for (const label of [...both, "limits"])
    await page.getByRole("checkbox", { name: label, exact: true }).press("Space");
  expect(await shown()).toEqual(["a", "should"]);
  expect(await page.locator("#choose output").innerText()).toBe(
    `2 of 8 hosts: ${reports[0].subject.name}, should.\nNot shown either way: filtered, unseen.`,
  );
  expect(await page.locator("[data-name=should] .features li").allInnerTexts()).toEqual([
    "background",
    "stop: has faults",
  ]);
});
