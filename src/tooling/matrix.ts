// npm run matrix   Remakes docs/matrix and its picture from fresh runs of the real hosts on both Pi versions.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import which from "which";
import type { TestReport } from "../../spec/generated/test-report.ts";
import { packagePath } from "../package-root.ts";
import { matrixFiles } from "../report/matrix/files.ts";
import { testHost } from "../runner/test-host.ts";
import { openBrowser } from "./browser.ts";
import { piPath, piVersions, realHosts } from "./real-packages.ts";

const herdr = process.env.PI_HERDR_AGENTS_HOST;
if (!herdr) throw new Error("Set PI_HERDR_AGENTS_HOST to a checkout of pi-herdr-agents v1.3.0.");

const runs = await Promise.all(
  piVersions.map(async (piVersion) => {
    const reports: TestReport[] = [];
    for (const [name, folder] of Object.entries({
      ...realHosts(piVersion),
      "pi-herdr-agents-1.3.0": herdr,
    })) {
      const baseline = packagePath(
        "conformance/baselines",
        `${name.replace("@", "").replace("/", "-")}.json`,
      );
      const report = await testHost(folder, { pi: piPath(piVersion), baseline });
      if (report.summary.exitCode !== 0)
        throw new Error(`${name} does not match its baseline on Pi ${piVersion}.`);
      // The example is a bare folder, with no name of its own.
      const subject = report.subject.version ? report.subject : { ...report.subject, name };
      // Keeps the paths of whoever runs this out of the page.
      reports.push(
        JSON.parse(
          JSON.stringify({ ...report, subject })
            .replaceAll(folder, "{package}")
            .replaceAll(packagePath(), ""),
        ),
      );
    }
    return reports;
  }),
);

const out = packagePath("docs/matrix");
rmSync(out, { recursive: true, force: true });
mkdirSync(out);
for (const [name, content] of matrixFiles(runs.flat())) writeFileSync(join(out, name), content);

const browser = await openBrowser(process.env.CHROMIUM || which.sync("chromium"));
const page = await browser.newPage({ viewport: { width: 1560, height: 820 } });
await page.goto(pathToFileURL(join(out, "index.html")).href);
await page.screenshot({ path: join(out, "page.png") });
await browser.close();
