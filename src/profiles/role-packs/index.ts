import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Expectation } from "../../../spec/generated/case-file.ts";
import type { Answers } from "../../../spec/generated/operations.ts";
import { PackTarget } from "../../packs/live/pack-target.ts";
import { acceptedPaths, roleFilesAt } from "../../packs/role-files.ts";
import type { Area } from "../case-run.ts";
import { allOf, failsWith } from "../judgement.ts";
import { packRules } from "./rules.ts";

type Property = Required<Expectation>["registrations"][number];

const registrationProblems: Record<Property, (answers: Answers) => string[]> = {
  none: ({ registrations }) => registrations.map(({ value }) => `It registers ${value} all the same.`),
  some: ({ registrations, errors }) =>
    registrations.length > 0 ? [] : [["It registers nothing when a host asks.", ...errors].join(" ")],
  synchronous: ({ registrations }) =>
    registrations
      .filter(({ late }) => late)
      .map(
        ({ value }) =>
          `It registers ${value} after the emit has returned, and hosts drop that in silence. Register before any await.`,
      ),
  absolute: ({ registrations }) =>
    registrations
      .filter(({ type, value }) => type !== "string" || !isAbsolute(value))
      .map(
        ({ type, value }) =>
          `It registers the ${type} ${value}, which is not an absolute path. Use fileURLToPath(new URL("./roles", import.meta.url)).`,
      ),
  existing: (answers) =>
    acceptedPaths(answers)
      .filter((path) => roleFilesAt(path).length === 0)
      .map(
        (path) =>
          `It registers ${path}, which ${existsSync(path) ? "is no .md file and holds none" : "does not exist"}.`,
      ),
};

export const packArea = {
  steps: {
    discover: (run, input) => run.perform("discover", input),
    resources: (run) => run.perform("resources", {}),
    listWithHost: (run) => run.perform("list", { packs: [], refresh: true }),
    childScope: (run) => run.perform("childScope", {}),
    collisions: (run) => run.perform("collisions", {}),
  },
  judges: {
    registrations: (run, properties) =>
      allOf(properties.map((name) => failsWith(registrationProblems[name](run.latest("discover"))))),
    async pack(run, rule) {
      if (!(run.target instanceof PackTarget)) throw new Error("This case needs a pack.");
      return failsWith(await packRules[rule](run, run.target.alone.pack, run.target));
    },
  },
} satisfies Area;
