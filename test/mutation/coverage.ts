import { readFileSync, writeFileSync } from "node:fs";

// In the sandbox, as Stryker starts a new worker after a mutant that hangs.
const coverageFile = "coverage.json";
const neighbours = 15;

let hitsByCase = null;

export function saveCoverage(perTest) {
  writeFileSync(coverageFile, JSON.stringify(perTest));
}

/** How often a case runs each mutant's code, by the mutant's id. */
export function hitsOf(name) {
  hitsByCase ??= JSON.parse(readFileSync(coverageFile, "utf8"));
  return hitsByCase[name] ?? {};
}

/** For a mutant that runs on loading: the cases that run any code of its file, or else all. */
export function casesReaching(file, names) {
  const ids = [...readFileSync(file, "utf8").matchAll(/stryMutAct_\w+\("(\d+)"\)/g)].map(([, id]) => id);
  const reaching = names.filter((name) => ids.some((id) => id in hitsOf(name)));
  return reaching.length > 0 ? reaching : names;
}

/** One case for each path through the code around a mutant, the rarest path first; then a second, and so on. */
export function mostTellingFirst(names, mutantId) {
  const around = Array.from(
    { length: 2 * neighbours + 1 },
    (_, index) => Number(mutantId) - neighbours + index,
  );
  const pathOf = (name) => around.map((id) => Math.min(hitsOf(name)[id] ?? 0, 3)).join("");
  return [...Map.groupBy(names, pathOf).values()]
    .flatMap((group) => group.map((name, turn) => ({ name, turn, size: group.length })))
    .sort((left, right) => left.turn - right.turn || left.size - right.size)
    .map(({ name }) => name);
}
