import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import satisfies from "semver/functions/satisfies.js";
import type { GivenPackage } from "../../../spec/generated/case-file.ts";
import { knownHost } from "../../base/installed/identity.ts";
import { labelOf, openPackage } from "../../base/installed/pi-package.ts";
import { packagePath } from "../../package-root.ts";
import { NotObservable } from "../../rig/target.ts";
import { CombinationTarget } from "../compat/combination-target.ts";
import { realPathOf } from "../compat/host-files.ts";
import type { Area, CaseRun } from "./case-run.ts";
import { allOf, fails, failsWith, holdsIf } from "./judgement.ts";
import { sameSet } from "./wording.ts";

/** The folders of one case's packages. Each is a copy, since a case may write a config file into it. */
class Combined {
  readonly folders: string[];

  constructor(run: CaseRun) {
    run.record("basis", {}, "measured");
    this.folders = (run.given.packages ?? []).map((given, index) =>
      install(run, given, join(run.target.scratch.packs, String(index))),
    );
  }
}

function install(run: CaseRun, given: GivenPackage, folder: string): string {
  const { target } = run;
  if (!(target instanceof CombinationTarget)) throw new Error("This case needs the combinations target.");
  if (given.fixture === "pi-example") return piExample(target);

  const fixture = packagePath("conformance/fixtures", given.fixture);
  const manifest = { ...JSON.parse(readFileSync(join(fixture, "package.json"), "utf8")), ...given.manifest };
  const real = target.realPackages.find(
    ({ name, version = "" }) => given.real && name === manifest.name && satisfies(version, given.real),
  );
  cpSync(real?.folder ?? fixture, folder, {
    recursive: true,
    filter: (path) => !["node_modules", ".git", "config.json"].includes(basename(path)),
  });
  if (real && existsSync(join(real.folder, "node_modules")))
    symlinkSync(join(real.folder, "node_modules"), join(folder, "node_modules"), "junction");
  if (!real) target.scratch.write(join(folder, "package.json"), JSON.stringify(manifest));
  if (!real && given.real) run.record("basis", {}, "simulated");

  const installed = openPackage(folder);
  run.show(labelOf(installed), real ? "(the real package)" : `(the fixture ${given.fixture})`);
  for (const kind of ["config", "state"] as const) {
    const file =
      given[kind] && realPathOf(knownHost(installed)?.files?.[kind] ?? "", installed, target.scratch);
    if (file) run.write(file, JSON.stringify(given[kind], null, 2));
  }
  return folder;
}

function piExample({ setup }: CombinationTarget): string {
  const found = join(setup.options.pi.folder, "examples/extensions/subagent");
  if (!existsSync(found)) throw new NotObservable("This Pi was installed without its examples.");
  return found;
}

export const combinationsArea = {
  steps: {
    combine: (run) => run.perform("combine", { folders: run.state(Combined).folders }),
    useTool: (run, call) => run.perform("useTool", { folders: run.state(Combined).folders, ...call }),
  },
  judges: {
    reports: (seen, expected) =>
      allOf(
        expected.map(({ code, combination, mentions = [] }) => {
          const found = seen
            .latest("combine")
            .diagnostics.filter(
              (each) => each.code === code && (!combination || each.combination === combination),
            );
          if (found.length === 0)
            return fails(`Nothing is reported as ${code}${combination ? `, matching ${combination}` : ""}.`);
          return failsWith(
            mentions
              .filter((text) => !found.some(({ message }) => message.includes(text)))
              .map((text) => `No ${code} diagnostic holds ${JSON.stringify(text)}.`),
          );
        }),
      ),
    reportsNo: (seen, codes) =>
      failsWith(
        seen
          .latest("combine")
          .diagnostics.filter(({ code }) => codes.includes(code))
          .map(({ code, message }) => `${code} is reported: ${message}`),
      ),
    packRoles(seen, names) {
      const { packRoles } = seen.latest("combine");
      return holdsIf(
        sameSet(packRoles, names),
        `The pack roles listed are [${packRoles.join(", ")}]; expected [${names.join(", ")}].`,
      );
    },
    toolFails(seen, expected) {
      const { text, isError } = seen.latest("useTool");
      return holdsIf(
        isError && text.includes(expected),
        `The tool ${isError ? "failed with" : "succeeded with"} ${JSON.stringify(text)}.`,
      );
    },
  },
} satisfies Area;
