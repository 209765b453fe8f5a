import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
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
      verdict: "partial",
      pi: "1.0.3",
    }),
    "3.json": savedReport(`z../${hostile}`, [
      result(loads),
      result(limit, "fail", hostile),
      result(bom, "expected-failure"),
    ]),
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

  await page.keyboard.press("Tab");
  await page.keyboard.type("widened");
  expect(await shownRows()).toEqual(["catalog/tool-limit-kept"]);
  await page.locator("#requirements td > .gap").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("dialog").innerText()).toContain("</pre><script>window.pwned = 1</script>");
  await page.keyboard.press("Escape");
  expect(
    await page.evaluate("[document.activeElement.textContent, window.pwned, document.images.length]"),
  ).toEqual(["✗ 1 of 1 fail", undefined, 0]);

  await page.getByLabel("Find").fill("");
  await page.getByLabel("Only failing").check();
  await page.getByLabel("Level").selectOption("SHOULD");
  expect(await shownRows()).toEqual(["catalog/bom"]);
  await page.getByLabel("Host").selectOption("@a/good");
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
  await page.setContent(await matrixPage(["a", "b", "c", "d"].map((name) => savedReport(name, results))));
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
  await page.keyboard.press("Tab");
  expect(await page.getByRole("dialog").count()).toBe(0);
});

test("on a phone the scores of 30 hosts fit the screen, and each opens to its evidence", async (context) => {
  const browser = await openBrowser(chromium(context));
  context.onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const results = [
    result(loads),
    result(bom, "not-observable"),
    result(limit, "fail", "It got bash."),
    ...["task-arrives", "answer-arrives", "pi-survives"].map((name) => result(`delegation/${name}/plain`)),
  ];
  const names = Array.from({ length: 30 }, (_, index) => `a-long-name-of-an-owner/pi-subagents-${index}`);
  await page.setContent(await matrixPage(names.map((name) => savedReport(name, results))));
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(390);
  const cells = page.locator("#scores tbody tr:last-child td > button");
  expect(await cells.allInnerTexts()).toEqual(["1/1\n1 unseen", "0/1", "1/1", "1/1", "1/1"]);

  await cells.nth(1).click();
  expect(await page.getByRole("dialog").innerText()).toMatch(/Pi 1\.10\.0.*It got bash\./s);
  await page.getByRole("dialog").getByRole("button", { name: "catalog/tool-limit-kept" }).click();
  expect(await page.getByRole("dialog").last().innerText()).toContain(limit);
});
