import type { TestReport } from "../../../spec/generated/test-report.ts";
import { subjectTitle } from "../test-facts.ts";
import { badge } from "./badge.ts";
import { matrixPage } from "./page.ts";

/** The page, and a badge for each host version, by file name. */
export function matrixFiles(reports: TestReport[]): Map<string, string> {
  const sortKey = (report: TestReport): string => `${subjectTitle(report)} ${report.versions.pi}`;
  const sorted = [...reports].sort((left, right) =>
    sortKey(left).localeCompare(sortKey(right), "en", { numeric: true }),
  );
  const files = new Map([["index.html", matrixPage(sorted)]]);
  for (const title of new Set(sorted.map(subjectTitle))) {
    const [first, ...others] = sorted.filter((report) => subjectTitle(report) === title);
    const slug =
      title
        .toLowerCase()
        .replace(/[^a-z0-9.]+/g, "-")
        .replace(/^[-.]+/, "")
        .slice(0, 100) || "host";
    if (first)
      files.set(
        files.has(`${slug}.svg`) ? `${slug}-${files.size}.svg` : `${slug}.svg`,
        `${badge([first, ...others])}\n`,
      );
  }
  return files;
}
