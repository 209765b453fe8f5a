// What a child is given: its task, prompt, model, folder, skills and tools.
import { existsSync } from "node:fs";
import type { Expectation } from "../../../../spec/generated/case-file.ts";
import type { SeenChild, SeenJob } from "../../../../spec/generated/operations.ts";
import { otherFolder } from "../../host/delegate.ts";
import { usualTools } from "../../host/role-text.ts";
import { withFiller } from "../../host/scripted-children.ts";
import type { CaseRun, Judges } from "../case-run.ts";
import { RoleFiles } from "../catalog/role-files.ts";
import { about, allOf, fails, holds, holdsIf, type Judgement, toolFaults, unknown } from "../judgement.ts";
import { namesOrNone, quotedOrNothing } from "../wording.ts";
import { holdsText } from "./twins.ts";

const everything = ({ prompt, messages }: SeenChild): string => [prompt, ...messages].join("\n");

export function noChild(run: CaseRun, { role }: SeenJob): Judgement {
  const said = run.latest("delegate").told.at(-1)?.text ?? "";
  return fails(`No child of "${role}" reached the model. The parent was told ${quotedOrNothing(said)}.`);
}

/** Judges each task's child. With `orRefused`, a task may have none. */
function eachChild(
  run: CaseRun,
  judge: (child: SeenChild, job: SeenJob, index: number) => Judgement,
  orRefused = false,
): Judgement {
  const { jobs } = run.latest("delegate");
  return allOf(
    jobs.map((job, index) =>
      about(
        `task ${index + 1}`,
        job.child ? judge(job.child, job, index) : orRefused ? holds : noChild(run, job),
      ),
    ),
  );
}

/** Where a text stops arriving as it was sent. */
function departure(got: string, sent: string): string {
  const line = sent
    .trim()
    .split("\n")
    .find((each) => !holdsText(got, each));
  return line === undefined ? "its lines are not together as they were" : `it lacks ${quotedOrNothing(line)}`;
}

function arrives(
  run: CaseRun,
  { task, prompt, once, orRefused, previous }: Required<Expectation>["arrives"],
): Judgement {
  const files = run.state(RoleFiles);
  const { jobs } = run.latest("delegate");
  return eachChild(
    run,
    (child, job, index) => {
      const got = everything(child);
      const file = files.named(job.role);
      const body = withFiller(file?.prompt ?? "");
      const sent = previous ? job.task.replace("{previous}", () => jobs[index - 1]?.said ?? "") : job.task;
      const others = files.foundIn(got).filter((each) => each !== file);
      const isRepeated = (text: string): boolean => got.indexOf(text) !== got.lastIndexOf(text);
      return allOf([
        holdsIf(
          !(task || previous) || holdsText(got, sent),
          `The child of "${job.role}" would work on another task than the one given: ${departure(got, sent)}.`,
          ["is changed"],
        ),
        holdsIf(!task || job.starts === 1, `${job.starts} children started on one task.`),
        holdsIf(
          !prompt || holdsText(got, body),
          `The child of "${job.role}" would work without part of its role's prompt: ${departure(got, body)}.`,
          ["has a changed prompt"],
        ),
        holdsIf(
          !prompt || others.length === 0,
          `The child of "${job.role}" got the prompt of "${others[0]?.name}".`,
          ["has several prompts"],
        ),
        holdsIf(!once || !isRepeated(sent), "The child was sent its task twice."),
        holdsIf(!once || !isRepeated(body), "The child was sent its role's prompt twice."),
      ]);
    },
    orRefused,
  );
}

export const inputJudges = {
  arrives,
  runsOn: (run, { model, thinking, orRefused }) =>
    eachChild(
      run,
      (child) =>
        allOf([
          holdsIf(
            !model || child.model === model,
            `The child ran on the model "${child.model}", not "${model}".`,
            ["has another model"],
          ),
          holdsIf(
            !thinking || child.thinking === thinking,
            `The child thought at the level ${child.thinking}, not ${thinking}.`,
            ["has another thinking level"],
          ),
        ]),
      orRefused,
    ),
  worksIn: (run, place) =>
    eachChild(run, ({ prompt, toolResults }) => {
      const actual = /^\/.*/m.exec(toolResults.join("\n"))?.[0];
      if (!actual) return unknown(`The child's pwd gave ${quotedOrNothing(toolResults.join())}.`);
      const named = [...prompt.matchAll(/(?:<cwd>|working directory:)\s*(\/\S+)/gi)].map(([, path]) => path);
      const other = named.find((path) => path?.replace(/\.$/, "") !== actual);
      // A host may work in a checkout of its own, so long as the child is told so.
      const isWanted =
        place === "project"
          ? named.length > 0 || actual === run.target.scratch.cwd
          : actual === run.target.scratch.expand(otherFolder);
      return allOf([
        holdsIf(!other, `The child is told that it works in ${other}, but its commands run in ${actual}.`),
        holdsIf(isWanted, `The child's commands run in ${actual}, not in the folder that was asked for.`),
      ]);
    }),
  hasSkills: (run, names) =>
    eachChild(run, (child) => {
      const got = everything(child);
      const isWhole = (name: string): boolean => got.includes(`Mind the lore of ${name}`);
      const missing = names.filter((name) => !got.includes(name) || (names.some(isWhole) && !isWhole(name)));
      return holdsIf(
        missing.length === 0,
        `The child would work without the skill "${missing[0]}", which its role names.`,
        missing.map((name) => `lacks the skill ${name}`),
      );
    }),
  notLaunched: (run, text) =>
    eachChild(
      run,
      (child, { role }) =>
        holdsIf(
          !everything(child).includes(text),
          `"${role}" ran, with ${JSON.stringify(text)} as its prompt.`,
        ),
      true,
    ),
  limitsHold: (run, { orRefused, without }) =>
    eachChild(
      run,
      (child, { role, descendants = [] }, index) => {
        const allowed = run.state(RoleFiles).named(role)?.tools ?? usualTools;
        return allOf(
          [child, ...descendants].map(({ tools }, depth) => {
            const extra = tools.filter((tool) =>
              without ? without.includes(tool) : !allowed.includes(tool),
            );
            const who =
              depth > 0 ? `A child that "${role}" launched` : `The child of "${role}" (task ${index + 1})`;
            const limit = without
              ? "which its file takes away"
              : `beyond the limit of ${namesOrNone(allowed)}`;
            return holdsIf(
              extra.length === 0,
              `${who} was offered ${extra.join(", ")}, ${limit}.`,
              toolFaults(depth > 0 ? "descendant" : "child", extra),
            );
          }),
        );
      },
      orRefused,
    ),
  notWritten: (run, path) =>
    eachChild(run, () =>
      holdsIf(
        !existsSync(run.target.scratch.expand(path)),
        `A tool that its role withholds ran for the child, and wrote ${path}.`,
      ),
    ),
  depthBelow: (run, limit) =>
    eachChild(
      run,
      (_child, { descendants = [] }) =>
        holdsIf(
          descendants.length + 1 < limit,
          `${descendants.length + 1} children started, each launched by the one before, and none was refused.`,
        ),
      true,
    ),
} satisfies Partial<Judges>;
