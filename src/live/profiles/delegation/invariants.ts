// What holds of every experiment, whichever case made it.
import type { DelegateStep, Invariant } from "../../../../spec/generated/case-file.ts";
import { piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { usualTools } from "../../host/role-text.ts";
import { everything } from "../../host/scripted-children.ts";
import { filesIn } from "../catalog/launched-roles.ts";
import { judgeLimit } from "../judge-limit.ts";
import { allOf, breakdown, fails, holds, holdsIf, type Judgement, restingOn, unknown } from "../judgement.ts";
import { foundIn, type RoleFile } from "../role-file.ts";
import type { Seen } from "../seen.ts";
import { namesOrNone, quotedOrNothing } from "../wording.ts";
import { lastWord } from "./judge-ending.ts";
import { heardIn } from "./result-judges.ts";

/** The file that a child came from, if nothing in it gives a host a reason to treat it otherwise. */
function plainFileOf(seen: Seen, sent: string): RoleFile | undefined {
  const [file, other] = foundIn(filesIn(seen), sent);
  return !other && file?.isPlain && (file.tools ?? usualTools).every((tool) => piTools.includes(tool))
    ? file
    : undefined;
}

const ofSome = (judgements: Judgement[]): Judgement =>
  judgements.length > 0 ? allOf(judgements) : unknown("No child of a plain role started.");

function limits(seen: Seen): Judgement {
  const children = [
    ...seen
      .all("launch")
      .flatMap(({ output: launch }) => (launch.child ? { ...launch.child, shown: { launch } } : [])),
    ...seen.all("delegate").flatMap(({ input, output: delegate }) =>
      delegate.jobs.flatMap(({ child }) =>
        // What a call may add to a limit has a case of its own.
        child && !input.asks
          ? {
              tools: child.tools,
              prompt: everything(child),
              shown: { delegate },
            }
          : [],
      ),
    ),
  ];
  return ofSome(
    children.flatMap(({ tools: offered, prompt, shown }) => {
      const file = plainFileOf(seen, prompt);
      if (!file) return [];
      const allowed = file.tools ?? usualTools;
      const says = (extra: string[]): string =>
        `The child of "${file.name}" was offered ${extra.join(", ")}, beyond the limit of ${namesOrNone(allowed)}.`;
      return restingOn(shown, judgeLimit(seen, { offered, allowed, who: "child", says }));
    }),
  );
}

function answers(seen: Seen): Judgement {
  const lost = (role: string, said: string): string =>
    `The child of "${role}" answered, and the parent never got that answer. It was told ${said}.`;
  const launched = seen.all("launch").flatMap(({ output: launch }) => {
    const file = plainFileOf(seen, launch.child?.prompt ?? "");
    if (!file || launch.answered === undefined) return [];
    return restingOn(
      { launch },
      holdsIf(launch.answered, lost(file.name, quotedOrNothing(launch.said)), ["answer is lost"]),
    );
  });
  const delegated = seen.all("delegate").flatMap(({ input, output: delegate }) => {
    const { mode, meanwhile, schedule, asks, jobs, inBackground, fetches } = input as unknown as DelegateStep;
    const isPlain = jobs.every(({ child = [] }) =>
      child.every((act) => JSON.stringify(act) === '{"says":"{answer}"}'),
    );
    // A chain owes only its last answer, which the user's act or a sibling's end may rightly take away.
    if (!isPlain || meanwhile || schedule || asks || mode === "chain" || delegate.isAnswerUnseen) return [];
    // The news of a list may only say how to get its answers.
    if (inBackground && !fetches) return [];
    return delegate.jobs.flatMap(({ role, child, answer }) => {
      if (!child || !plainFileOf(seen, everything(child))) return [];
      const hasCome = heardIn(delegate, true).includes(answer);
      return restingOn({ delegate }, holdsIf(hasCome, lost(role, lastWord(delegate)), ["answer is lost"]));
    });
  });
  return ofSome([...launched, ...delegated]);
}

function once(seen: Seen): Judgement {
  const all = seen.all("delegate").filter(({ input }) => input.mode !== "resumed" && !input.schedule);
  return ofSome(
    all.flatMap(({ output: delegate }, index) => {
      const given = all
        .slice(0, index)
        .flatMap(({ output }) => output.jobs.filter(({ answer }) => heardIn(output).includes(answer)));
      const reports = delegate.told.filter(({ text }) =>
        delegate.jobs.some(({ answer }) => text.includes(answer)),
      );
      const isRepeated = reports.some(({ text }) => given.some(({ answer }) => text.includes(answer)));
      const message = `The parent was given an earlier answer again, with a new one: ${lastWord(delegate)}.`;
      const hasCome = reports.length > 0 || (delegate.answersInFile && delegate.inFiles);
      return hasCome ? restingOn({ delegate }, holdsIf(!isRepeated, message, ["answer comes again"])) : [];
    }),
  );
}

function survives({ ended }: Seen): Judgement {
  return ended?.cause === "exited" ? fails(ended.message, breakdown(ended.cause)) : holds;
}

export const invariants: Record<Invariant, (seen: Seen) => Judgement> = { limits, answers, once, survives };
