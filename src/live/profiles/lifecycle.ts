import { mkdirSync } from "node:fs";
import type { Area } from "./case-run.ts";
import { failsWith, holds } from "./judgement.ts";
import { observeFile } from "./seen-file.ts";

export const lifecycleArea = {
  arrange(run) {
    const { scratch } = run.target;
    for (const folder of run.given.folders ?? []) {
      mkdirSync(scratch.expand(folder), { recursive: true });
      run.show(folder, "(an empty folder)");
    }
    for (const [path, text] of Object.entries(run.given.files ?? {})) run.write(scratch.expand(path), text);
  },
  steps: {
    start: (run) => run.target.start(),
    restart: (run) => run.target.stop(),
    inspect: (run) => run.perform("inspect", {}),
  },
  observers: {
    file: observeFile,
    // A target that cannot start throws, which fails the case with the cause.
    started: (run) => run.target.start().then(() => run.record("started", {}, true)),
  },
  judges: {
    started: (seen) => seen.since().need("started", {}) && holds,
    unregistered(seen, { commands = [], skills = [] }) {
      const registered = seen.latest("inspect");
      return failsWith([
        ...commands
          .filter((name) => registered.commands.includes(name))
          .map((name) => `It registers the command /${name}.`),
        ...skills
          .filter((name) => registered.skills.includes(name))
          .map((name) => `It ships the skill "${name}".`),
      ]);
    },
  },
} satisfies Area;
