import { existsSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import type { Expectation } from "../../../../spec/generated/case-file.ts";
import type { Answers } from "../../../../spec/generated/operations.ts";
import { isInside } from "../../../base/installed/pi-package.ts";
import { listed } from "../../../base/phrases.ts";
import { fromOwnFile, isOfDependency } from "../../../static/packs/pack-problems.ts";
import { acceptedPaths, registeredRoleFiles, roleFilesAt } from "../../../static/packs/role-files.ts";
import type { Area, CaseRun } from "../case-run.ts";
import { allOf, failsWith } from "../judgement.ts";
import { PackTarget } from "./pack-target.ts";
import { packRules } from "./rules.ts";

type Property = Required<Expectation>["registrations"][number];

const registrationProblems: Record<
  Property,
  (answers: Answers, target: PackTarget) => string[] | Promise<string[]>
> = {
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
          `It registers the ${type} ${value}, which is not an absolute path. ${fromOwnFile}`,
      ),
  existing: (answers) =>
    acceptedPaths(answers)
      .filter((path) => roleFilesAt(path).length === 0)
      .map(
        (path) =>
          `It registers ${path}, which ${existsSync(path) ? "is no .md file and holds none" : "does not exist"}.`,
      ),
  same(answers, target) {
    const names = registeredRoleFiles(answers).map((file) => basename(file));
    const lost = (target.under.delivery.ways.get("event") ?? [])
      .map((file) => basename(file))
      .filter((name) => !names.includes(name));
    return lost.length > 0
      ? [`It no longer registers ${listed(lost)}. A host asks anew for each listing and each launch.`]
      : [];
  },
  async portable(answers, target) {
    const { pack, setup } = await target.installed();
    return acceptedPaths(answers)
      .filter((path) => ![setup.scratch.root, pack.folder].some((folder) => isInside(folder, path)))
      .filter((path) => !isOfDependency(pack, path))
      .map(
        (path) =>
          `Installed in another folder, it still registers ${path}, which only this machine has. ${fromOwnFile}`,
      );
  },
};

function packTargetOf({ target }: CaseRun): PackTarget {
  if (target instanceof PackTarget) return target;
  throw new Error("This case needs a pack.");
}

export const packArea = {
  steps: {
    discover: (run, input) => run.perform("discover", input),
    resources: (run) => run.perform("resources", {}),
    listWithHost: (run) => run.perform("list", { packs: [], refresh: true }),
    childScope: (run) => run.perform("childScope", {}),
    collisions: (run) => run.perform("collisions", {}),
  },
  inspections: {
    async registrations(run, properties) {
      const found = properties.map((name) =>
        registrationProblems[name](run.latest("discover"), packTargetOf(run)),
      );
      return allOf((await Promise.all(found)).map((problems) => failsWith(problems)));
    },
    async pack(run, rule) {
      const target = packTargetOf(run);
      const found = await packRules[rule](run, target.under.alone.pack, target);
      return Array.isArray(found) ? failsWith(found) : found;
    },
  },
} satisfies Area;
