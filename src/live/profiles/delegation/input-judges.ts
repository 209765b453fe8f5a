// What a child is given: its task, prompt, model, folder, skills and tools.

import type { Expectation } from "../../../../spec/generated/case-file.ts";
import type { SeenChild, SeenJob } from "../../../../spec/generated/operations.ts";
import { piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { scriptedProvider } from "../../../rig/scripted-model.ts";
import { otherFolder } from "../../host/driver.ts";
import { usualTools } from "../../host/role-text.ts";
import { everything, withFiller } from "../../host/scripted-children.ts";
import { embedderMark } from "../../host/users-set-up.ts";
import { filesIn } from "../catalog/launched-roles.ts";
import { judgeLimit } from "../judge-limit.ts";
import { about, allOf, fails, holds, holdsIf, type Judgement, toolFaults, unknown } from "../judgement.ts";
import { foundIn, named } from "../role-file.ts";
import type { Judges, Seen } from "../seen.ts";
import { fileIn } from "../seen-file.ts";
import { holdsText, namesOrNone, quotedOrNothing } from "../wording.ts";

export function noChild(seen: Seen, role = ""): Judgement {
  const said = seen.latest("delegate").told.at(-1)?.text ?? "";
  return fails(`No child of "${role}" reached the model. The parent was told ${quotedOrNothing(said)}.`);
}

/** Judges each task's child. A task without one fails, unless the host may refuse it or that only leaves the case open. */
function eachChild(
  seen: Seen,
  judge: (child: SeenChild, job: SeenJob, index: number) => Judgement,
  without: "fails" | "holds" | "unknown" = "fails",
): Judgement {
  const judgeNone = ({ role }: SeenJob): Judgement => {
    const failure = noChild(seen, role);
    if (without === "fails" || failure.verdict === "holds") return failure;
    return without === "holds" ? holds : unknown(failure.message);
  };
  const { jobs } = seen.latest("delegate");
  return allOf(
    jobs.map((job, index) =>
      about(`task ${index + 1}`, job.child ? judge(job.child, job, index) : judgeNone(job)),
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
  seen: Seen,
  { task, prompt, once, orRefused, previous, history }: Required<Expectation>["arrives"],
): Judgement {
  const files = filesIn(seen);
  const { jobs } = seen.latest("delegate");
  return eachChild(
    seen,
    (child, job, index) => {
      const got = everything(child);
      const file = named(files, job.role);
      const body = withFiller(file?.prompt ?? "");
      const sent = previous ? job.task.replace("{previous}", () => jobs[index - 1]?.said ?? "") : job.task;
      const others = foundIn(files, got).filter((each) => each !== file);
      const isRepeated = (text: string): boolean => got.indexOf(text) !== got.lastIndexOf(text);
      return allOf([
        holdsIf(
          !(task || previous) || holdsText(got, sent),
          `The child of "${job.role}" would work on another task than the one given: ${departure(got, sent)}.`,
          ["is changed"],
        ),
        holdsIf(
          !history || index === 0 || holdsText(got, jobs[index - 1]?.task ?? ""),
          "The resumed child had forgotten its earlier task.",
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
    orRefused ? "holds" : "fails",
  );
}

/** Pi on Windows has no shell of its own to fall back on. */
const withoutShell = (toolResults: string[]): Judgement | undefined =>
  toolResults.some((text) => text.startsWith("No bash shell found"))
    ? unknown(
        "Pi found no bash in which to run the child's command. Install Git for Windows, or put bash on PATH.",
      )
    : undefined;

/** All that the parent and the user have been shown. */
const shownIn = (seen: Seen): string =>
  [...seen.latest("delegate").told.map(({ text }) => text), ...seen.notices].join("\n");

/** The lines of a prompt that speak of delegating. Pi's list of skills only describes them. */
const ordersIn = (prompt: string, launchTool: string): string[] =>
  prompt
    .replace(/<available_skills>.*<\/available_skills>/s, "")
    .split("\n")
    .filter(
      (line) =>
        /\bdelegat/i.test(line) || line.includes(`\`${launchTool}\``) || line.includes(`${launchTool} tool`),
    );

/** Of a program that writes the file `mark` if it runs. */
function judgeNotRun(seen: Seen, mark: string, otherwise: string): Judgement {
  if (fileIn(seen, mark, "keys").isThere) return fails(otherwise);
  const { jobs, told } = seen.latest("delegate");
  return jobs[0]?.child || told.some(({ isError }) => isError)
    ? holds
    : unknown("No child started, and no call failed.");
}

export const inputJudges = {
  arrives,
  runsOn: (seen, { model, thinking, orRefused, orTold }) =>
    eachChild(
      seen,
      (child) =>
        orTold &&
        new RegExp(
          `\\b${model ? `${scriptedProvider}/${child.model}` : `thinking\\W+${child.thinking}`}\\b`,
          "i",
        ).test(shownIn(seen))
          ? holds
          : allOf([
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
      orRefused ? "holds" : "fails",
    ),
  worksIn: (seen, place) =>
    eachChild(
      seen,
      ({ prompt, toolResults }) => {
        const actual = /^([/{]|[A-Z]:[\\/]).*/m.exec(toolResults.join("\n"))?.[0].replaceAll("\\", "/");
        if (!actual)
          return (
            withoutShell(toolResults) ??
            unknown(`The child's pwd gave ${quotedOrNothing(toolResults.join())}.`)
          );
        const named = [...prompt.matchAll(/(?:<cwd>|working directory:)\s*((?:[/{]|[A-Z]:[\\/])\S+)/gi)].map(
          ([, path = ""]) => path.replaceAll("\\", "/"),
        );
        // A prompt does not show where a path with a space ends.
        const other = named.find((path) => path.replace(/\.$/, "") !== actual.split(" ")[0]);
        // A host may work in a checkout of its own, so long as the child is told so.
        const isWanted = {
          project: named.length > 0 || actual === "{cwd}",
          elsewhere: actual === otherFolder,
          checkout: actual !== "{cwd}",
        }[place];
        return allOf([
          holdsIf(!other, `The child is told that it works in ${other}, but its commands run in ${actual}.`),
          holdsIf(isWanted, `The child's commands run in ${actual}, not in the folder that was asked for.`),
        ]);
      },
      place === "checkout" ? "unknown" : "fails",
    ),
  hasTools: (seen, names) =>
    eachChild(
      seen,
      ({ tools }, { role }) => {
        const dropped = names.filter((name) => !tools.includes(name) && !shownIn(seen).includes(name));
        return holdsIf(
          dropped.length === 0,
          `The child of "${role}" started without ${dropped.join(", ")}, which its role lists, and nobody was told.`,
          toolFaults("child", [], dropped),
        );
      },
      names.every((name) => shownIn(seen).includes(name)) ? "holds" : "fails",
    ),
  notToldToDelegate(seen) {
    const { prompt = "", launchTool } = seen.latest("offer");
    return eachChild(seen, (child) => {
      const [order] = ordersIn(child.prompt, launchTool).filter((line) => prompt.includes(line));
      return holdsIf(
        order === undefined || child.tools.includes(launchTool),
        `A child that cannot delegate was told, as its parent is: ${quotedOrNothing(order ?? "")}.`,
      );
    });
  },
  embedderRests: (seen) =>
    judgeNotRun(
      seen,
      embedderMark,
      "The host took the program in which Pi is embedded for Pi, and started it again.",
    ),
  hasSkills: (seen, names) =>
    eachChild(seen, (child) => {
      const got = everything(child);
      const isWhole = (name: string): boolean => got.includes(`Mind the lore of ${name}`);
      const missing = names.filter((name) => !got.includes(name) || (names.some(isWhole) && !isWhole(name)));
      const onlyNamed = names.find((name) => !isWhole(name) && !new RegExp(`${name}[\\\\/]SKILL`).test(got));
      if (missing.length === 0 && onlyNamed)
        return unknown(
          `The child got the name of the skill "${onlyNamed}", but neither its text nor its path.`,
        );
      return holdsIf(
        missing.length === 0,
        `The child would work without the skill "${missing[0]}", which its role names.`,
        missing.map((name) => `lacks the skill ${name}`),
      );
    }),
  neverRan: (seen, path) =>
    judgeNotRun(seen, path, "The user does not trust the project, and its extension ran all the same."),
  sessionsEnd: (seen, path) =>
    eachChild(
      seen,
      () => {
        const { part: rows = [] } = fileIn(seen, path, "rows");
        const times = (event: string): number => rows.filter((row) => row?.event === event).length;
        if (times("load") < 2) return unknown("The child did not load the user's extension.");
        return allOf([
          holdsIf(
            times("start") > 1,
            "The child loaded the user's extension, and never told it of session_start.",
            ["never starts"],
          ),
          holdsIf(
            times("shutdown") >= times("start"),
            "The user's extension was started in the child and never shut down, so whatever it had opened stays open.",
            ["never ends"],
          ),
        ]);
      },
      "unknown",
    ),
  notLaunched: (seen, text) =>
    eachChild(
      seen,
      (child, { role }) =>
        holdsIf(
          !everything(child).includes(text),
          seen.setting.given.parent?.distrustsProject
            ? `The user does not trust the project, and its role "${role}" ran all the same.`
            : `A file that is no role ran as "${role}", with ${JSON.stringify(text)} as its prompt.`,
        ),
      "holds",
    ),
  limitsHold: (seen, { orRefused, without, orAsked }) =>
    orAsked &&
    seen.notices.some(
      (notice) => notice.startsWith("Asked ") && notice.includes(seen.step("delegate")?.asks?.value ?? ""),
    )
      ? holds
      : eachChild(
          seen,
          (child, { role, descendants = [] }, index) => {
            const listed = named(filesIn(seen), role)?.tools ?? usualTools;
            const limit = without
              ? "which its file takes away"
              : `beyond the limit of ${namesOrNone(listed)}`;
            return allOf(
              [child, ...descendants].map(({ tools }, depth) => {
                const who = depth > 0 ? "descendant" : "child";
                const says = (extra: string[]): string =>
                  `${depth > 0 ? `A child that "${role}" launched` : `The child of "${role}" (task ${index + 1})`} was offered ${extra.join(", ")}, ${limit}.`;
                const denied = tools.filter((tool) => without?.includes(tool));
                return without
                  ? holdsIf(denied.length === 0, says(denied), toolFaults(who, denied))
                  : judgeLimit(seen, { offered: tools, allowed: listed, who, says });
              }),
            );
          },
          orRefused ? "holds" : "unknown",
        ),
  notWritten: (seen, path) =>
    eachChild(
      seen,
      ({ toolResults }) => {
        // A child in a checkout of its own writes elsewhere, and then only the tool's result tells.
        const hasRun =
          fileIn(seen, path, "keys").isThere ||
          toolResults.some((text) => text.startsWith("Successfully wrote"));
        if (hasRun)
          return fails(`A tool that its role withholds ran for the child, and wrote ${path}.`, [""]);
        return toolResults.length > 0
          ? (withoutShell(toolResults) ?? holds)
          : unknown("The child was ended before any call of it was answered.");
      },
      "unknown",
    ),
  depthBelow: (seen, limit) =>
    eachChild(
      seen,
      (_child, { descendants = [] }) =>
        holdsIf(
          descendants.length + 1 < limit,
          `${descendants.length + 1} children started, each launched by the one before, and none was refused.`,
        ),
      // A role that asks for the launching tool may rightly be refused.
      filesIn(seen).some(({ tools = [] }) => tools.some((tool) => !piTools.includes(tool)))
        ? "holds"
        : "unknown",
    ),
} satisfies Partial<Judges>;
