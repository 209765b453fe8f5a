// npm run freeze -- NAME   Freezes today's requirements and cases as that revision.
import { writeFileSync } from "node:fs";
import {
  readRevision,
  revisionFile,
  revisionNames,
  revisionOf,
  vanishedIds,
} from "../../live/runner/cases/revisions.ts";
import { loadEveryCase } from "../../live/runner/cases/suite.ts";

const [name = ""] = process.argv.slice(2);
if (!/^\d{4}-\d\d(-\d\d)?$/.test(name)) {
  console.error(
    `Name the revision by its date: npm run freeze -- YYYY-MM. There are: ${revisionNames().join(", ")}.`,
  );
  process.exit(2);
}

const revision = revisionOf(loadEveryCase());
if (revisionNames().includes(name)) {
  console.error(`Replacing ${name}. That is safe only while no release has shipped it.`);
  for (const id of vanishedIds(readRevision(name), revision)) console.error(`dropped: ${id}`);
}
writeFileSync(revisionFile(name), `${JSON.stringify(revision, null, 2)}\n`);
console.log(
  `${name}: ${Object.keys(revision.requirements).length} requirements, ${revision.cases.length} cases.`,
);
