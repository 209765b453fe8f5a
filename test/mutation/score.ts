import { readFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { packagePath } from "../../src/package-root.ts";
import { markdownTable } from "../../src/tooling/generate/generated-file.ts";

const pathOf = ({ fileName }) => relative(packagePath("reference"), resolve(fileName));
const isCaught = ({ status }) => status === "Killed" || status === "Timeout";

/** Every mutant counts, also one that no case reaches. */
export function scoreTable(mutants) {
  const row = (name, some) => {
    const count = (...statuses) => some.filter(({ status }) => statuses.includes(status)).length;
    const share = `${((100 * some.filter(isCaught).length) / some.length).toFixed(1)}%`;
    const counts = [count("Killed"), count("Timeout"), count("Survived"), count("NoCoverage")];
    return [name, some.length, ...counts, share].map(String);
  };
  const byFolder = Map.groupBy(mutants, (mutant) => pathOf(mutant).split(sep)[0]);
  return markdownTable(
    ["Folder", "Mutants", "Failed a case", "Hung", "Survived", "Not reached", "Caught"],
    [...[...byFolder.keys()].sort().map((name) => row(name, byFolder.get(name))), row("all", mutants)],
  );
}

export function survivorLines(mutants) {
  const oneLine = (text) => text.replace(/\s+/g, " ").slice(0, 90);
  return mutants
    .filter((mutant) => !isCaught(mutant))
    .map((mutant) => {
      const { start, end } = mutant.location;
      const lines = readFileSync(mutant.fileName, "utf8")
        .split("\n")
        .slice(start.line - 1, end.line);
      lines.push(lines.pop().slice(0, end.column - 1));
      const original = lines.join(" ").slice(start.column - 1);
      return `${pathOf(mutant)}:${start.line} ${mutant.status} ${mutant.mutatorName}: ${oneLine(original)} => ${oneLine(mutant.replacement)}`;
    })
    .sort(new Intl.Collator("en", { numeric: true }).compare);
}
