import rcompare from "semver/functions/rcompare.js";
import valid from "semver/functions/valid.js";
import { groupBy } from "../../base/group-by.ts";
import { subjectTitle } from "../test-facts.ts";
import { badge } from "./badge.ts";
import { matrixPage } from "./page.ts";
import { type Row, rowOf, type SavedReport } from "./rows.ts";

const versionOf = ([{ report }]: [Row, ...Row[]]): string => valid(report.subject.version) ?? "0.0.0";

function slugOf(title: string): string {
  const slug = title.toLowerCase().replace(/[^a-z0-9.]+/g, "-");
  return slug.replace(/^[-.]+/, "").slice(0, 100) || "host";
}

/** The page, and a badge for each host version, by file name. The newest has no version in its name, so a link to it lasts. */
export function matrixFiles(reports: SavedReport[]): Map<string, string> {
  const sortKey = ({ report }: SavedReport): string => `${subjectTitle(report)} ${report.versions.pi}`;
  const rows = reports
    .toSorted((left, right) => sortKey(left).localeCompare(sortKey(right), "en", { numeric: true }))
    .map(rowOf);
  const files = new Map([["index.html", matrixPage(rows)]]);
  for (const [name, ofHost] of groupBy(rows, ({ report }) => report.subject.name)) {
    const newestFirst = [...groupBy(ofHost, ({ report }) => subjectTitle(report)).values()].sort(
      (left, right) => rcompare(versionOf(left), versionOf(right)),
    );
    for (const [index, ofVersion] of newestFirst.entries()) {
      const slug = slugOf(index === 0 ? name : subjectTitle(ofVersion[0].report));
      let file = `${slug}.svg`;
      for (let count = 2; files.has(file); count++) file = `${slug}-${count}.svg`;
      files.set(file, `${badge(ofVersion)}\n`);
    }
  }
  return files;
}
