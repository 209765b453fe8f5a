import rcompare from "semver/functions/rcompare.js";
import valid from "semver/functions/valid.js";
import type { TestReport } from "../../../spec/generated/test-report.ts";
import { groupBy } from "../../base/group-by.ts";
import { subjectTitle } from "../test-facts.ts";
import { badge } from "./badge.ts";
import { matrixPage } from "./page.ts";

const versionOf = ([{ subject }]: [TestReport, ...TestReport[]]): string => valid(subject.version) ?? "0.0.0";

function slugOf(title: string): string {
  const slug = title.toLowerCase().replace(/[^a-z0-9.]+/g, "-");
  return slug.replace(/^[-.]+/, "").slice(0, 100) || "host";
}

/** The page, and a badge for each host version, by file name. The newest has no version in its name, so a link to it lasts. */
export function matrixFiles(reports: TestReport[]): Map<string, string> {
  const sortKey = (report: TestReport): string => `${subjectTitle(report)} ${report.versions.pi}`;
  const sorted = [...reports].sort((left, right) =>
    sortKey(left).localeCompare(sortKey(right), "en", { numeric: true }),
  );
  const files = new Map([["index.html", matrixPage(sorted)]]);
  for (const [name, ofHost] of groupBy(sorted, ({ subject }) => subject.name)) {
    const newestFirst = [...groupBy(ofHost, subjectTitle).values()].sort((left, right) =>
      rcompare(versionOf(left), versionOf(right)),
    );
    for (const [index, ofVersion] of newestFirst.entries()) {
      const slug = slugOf(index === 0 ? name : subjectTitle(ofVersion[0]));
      let file = `${slug}.svg`;
      for (let count = 2; files.has(file); count++) file = `${slug}-${count}.svg`;
      files.set(file, `${badge(ofVersion)}\n`);
    }
  }
  return files;
}
