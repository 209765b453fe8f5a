// npm run matrix -- CHECKOUTS [REPORTS]
// Remakes docs/matrix from the hosts that npm serves and from each folder in CHECKOUTS. This runs their code.
// A report that is already in REPORTS is used as it is, so that a long run can be resumed.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import which from "which";
import type { TestReport } from "../../spec/generated/test-report.ts";
import { testHost } from "../live/runner/test-host.ts";
import { packagePath } from "../package-root.ts";
import { matrixFiles } from "../report/matrix/files.ts";
import { openBrowser } from "./browser.ts";
import { piPath, realHosts } from "./real-packages.ts";

const [checkouts, saved = packagePath("node_modules/.cache/matrix")] = process.argv.slice(2);
if (!checkouts) throw new Error("Name a folder of checkouts: npm run matrix -- CHECKOUTS [REPORTS]");
if (process.argv.length < 4) rmSync(saved, { recursive: true, force: true });
mkdirSync(saved, { recursive: true });

// Several hosts share a package name, so each goes by its folder: `owner+name` is shown as owner/name.
const folders = readdirSync(checkouts).map(
  (entry) => [entry.replace("+", "/"), join(checkouts, entry)] as const,
);
const reports: TestReport[] = [];
for (const [name, folder] of [...Object.entries(realHosts()), ...folders]) {
  const file = join(saved, `${name.replace("/", "+")}.json`);
  console.error(name);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(await testHost(folder, { pi: piPath() })));
  // Keeps the paths of whoever runs this out of the page, even one that a long message cut short.
  const text = readFileSync(file, "utf8")
    .replaceAll(realpathSync(folder), "{package}")
    .replace(/(?<![\w.}-])\/[^\s"]*\/node_modules\//g, "node_modules/")
    .replaceAll(packagePath(), "")
    .replace(/(?<=\s)\/[^\s"\\]* (?=\[…\])/g, "");
  const report: TestReport = JSON.parse(text);
  reports.push({ ...report, subject: { ...report.subject, name } });
}

const out = packagePath("docs/matrix");
rmSync(out, { recursive: true, force: true });
mkdirSync(out);
for (const [name, content] of matrixFiles(reports)) writeFileSync(join(out, name), content);

const browser = await openBrowser(process.env.CHROMIUM || which.sync("chromium"));
const page = await browser.newPage({ viewport: { width: 900, height: 820 } });
await page.goto(pathToFileURL(join(out, "index.html")).href);
await page.locator("#scores").screenshot({ path: join(out, "page.png") });
await browser.close();
