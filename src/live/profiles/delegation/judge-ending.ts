// Whether the parent can tell that its child failed, fell silent or was cut short.
// That a text differs from a control run's shows nothing: it must differ by something that a reader takes for that news.
// A text that has no such word may still tell it in others, and then there is no verdict.
import type { Delegation, SeenJob } from "../../../../spec/generated/operations.ts";
import { providerError } from "../../host/scripted-children.ts";
import { type Fault, fails, holds, type Judgement, unknown } from "../judgement.ts";
import type { Seen } from "../seen.ts";
import { quotedOrNothing } from "../wording.ts";
import {
  beyond,
  controlRun,
  departure,
  framingOf,
  judgedActs,
  judgedPlace,
  tokensOf,
} from "./control-runs.ts";
import { noChild } from "./input-judges.ts";

export const tellsOf = {
  failure:
    /^(fail|err(or|$)|abort|cancel|kill(ed)?$|crash|interrupt|stopped|terminated|incomplete|unfinished|unsuccessful|partial|unexpected|died$|dead$|lost$|timed|timeout|unable|couldn|exception|problem|sig(kill|term))|[_-](fail|error|abort|cancel)|[✗✘✖❌⚠⛔]/u,
  silence:
    /^(no|none|not|nothing|empty|blank|without|missing|silent\w*|never|null)$|^no[_-]|[_-](empty|missing)/,
  limit:
    /^(length|limits?|budget|exceeded|exhausted|max|maximum|steered|wrapped)$|^max_|[_-](limit|length|budget)/,
  cut: /^(truncat|cut$|omit|elid|shorten|trimm|clipp|abridg|more$|rest$|remain|full|whole$|preview|excerpt|partial|continu|page|saved|written|…|\.\.\.)/,
};

/** Such as "0 of 1 succeeded", "exit code 1" or `"ok": false`. */
export const tally =
  /\b\d{1,3}(?: ?\/ ?| of )\d{1,3}\b(?![/.]\w)|\b\d{1,3} (?:\w+ )?(?:succe|complet|fail|error|passed|ok\b|done)|(?:exit\w*|code|failed|succeeded|errors?)["':= ]{1,4}-?\d{1,3}\b(?![\w.-]*\w)|\b(?:ok|success\w*)["':= ]{1,4}(?:true|false)/gi;

export const unseen = unknown("rolecall found no way by which this host's answers reach the parent.");

export const lastWord = ({ told }: Delegation): string => quotedOrNothing(told.at(-1)?.text ?? "");

export function noSuccess(seen: Seen): Judgement {
  const whole = seen.latest("delegate");
  const place = judgedPlace(seen);
  const job = whole.jobs[place];
  // That a stop says "stopped" excuses nothing that comes after it.
  const ofControls = job?.scheduled?.uses.map(({ text }) => text) ?? [];
  const delegation = {
    ...whole,
    told: whole.told.filter(({ text, tool }) => !(tool && ofControls.includes(text))),
  };
  const { told, isAnswerUnseen } = delegation;
  const isLimited = seen.step("delegate")?.asks !== undefined;
  if (isLimited && (!job?.child || job.said?.includes(job.answer)))
    return unknown(
      job?.child
        ? "The host did not end the child at the limit that the call gave."
        : "No child started within the call's limit.",
    );
  if (!job?.child) return noChild(seen, job?.role);
  if (isAnswerUnseen) return unseen;
  if (job.scheduled?.ended === "well" && job.stopped === undefined && job.said?.includes(job.answer))
    return unknown("The parent never came to stop the child, which ended well.");
  // A child that ran on to its end did succeed.
  if (job.stopped === false || told.some(({ isError, text }) => isError || text.includes(providerError)))
    return holds;

  const success = controlRun(seen, "{answer}");
  const answerAt = success.told.findIndex(({ text }) => text.includes(success.jobs[place]?.answer ?? ""));
  if (answerAt === -1 && !success.answersInFile)
    return unknown("A control run that ends well gave the parent no answer either.");
  // Pi has become quiet, and nothing has come in the answer's place.
  if (told.length <= answerAt) return holds;

  const { says, cutShort } = judgedActs(seen).at(-1) ?? {};
  const isSilence = says === "";
  const [framing, usual] = [framingOf(seen, delegation), framingOf(seen, success)];
  const isNews = (word: string): boolean =>
    tellsOf.failure.test(word) ||
    (isSilence && tellsOf.silence.test(word)) ||
    ((cutShort === true || isLimited) && (tellsOf.limit.test(word) || tellsOf.cut.test(word)));
  const tallies = (text: string): string[] => text.match(tally) ?? [];
  if (
    beyond(tokensOf(framing), tokensOf(usual)).some(isNews) ||
    beyond(tallies(framing), tallies(usual)).length > 0
  )
    return holds;

  // Where the result holds the answer, a message beside it may come at any time.
  const isInResult = success.told[answerAt]?.tool !== undefined;
  const compared = (each: Delegation): Delegation => ({
    ...each,
    told: each.told.filter(({ tool }) => tool || !isInResult),
  });
  const tokens = (each: Delegation): string[] => tokensOf(framingOf(seen, compared(each)));
  const from = (says: string): ReturnType<typeof departure> =>
    departure(tokens(delegation), tokens(controlRun(seen, says)), tokens(controlRun(seen, says, 2)));
  const ending = endingOf(seen, job);
  const passedOff = (how: string, other: Delegation): Judgement =>
    fails(
      `The child ${ending}, and the parent ${other === success ? "would go on as if the task were done" : "cannot tell that it failed"}. It was told ${lastWord(compared(delegation))}; of a child that ${how}, it is told ${lastWord(compared(other))}.`,
    );

  const isEmpty = !compared(delegation).told.at(-1)?.text.trim();
  if (isSilence && isEmpty)
    return unknown("The result is empty, which Pi puts into words for some providers and not for others.");
  // The parent must open that file for any answer, and then finds none in it.
  if (isSilence && success.answersInFile)
    return judgedActs(seen).some((act) => act.says && whole.inFiles?.includes(act.says))
      ? unknown(
          "The files that the parent was told of hold the child's earlier words, perhaps only as a log.",
        )
      : holds;
  const { added, removed } = from("{answer}");
  if (added.length === 0 && (removed.length === 0 || isEmpty)) return passedOff("ends well", success);
  if (!isSilence && added.length > 0 && Object.values(from("")).flat().length === 0)
    return passedOff("ends well with no text", controlRun(seen, ""));
  return unknown(
    `The parent was told ${lastWord(compared(delegation))}. That is unlike a success, but has no word that rolecall knows for ${isSilence ? "a missing answer" : "a failure"}.`,
  );
}

function endingOf(seen: Seen, { stopped }: SeenJob): string {
  const { says, cutShort, killed } = judgedActs(seen).at(-1) ?? {};
  if (stopped) return "was stopped";
  if (seen.step("delegate")?.asks) return "reached the call's limit";
  if (cutShort) return "ran out of tokens";
  if (killed) return "was killed";
  return says === "" ? "ended without an answer" : "failed";
}

/** For an answer of which only a part has come. `loss` names how much is missing. */
export function judgeCut(seen: Seen, said: string, heard: string, loss: Fault[]): Judgement {
  const delegation = seen.latest("delegate");
  const own = [...new Set(tokensOf(said))];
  // A cut may fall inside a word.
  const tokens = (each: Delegation): string[] =>
    tokensOf(framingOf(seen, each)).filter(
      (token) => token === "0" || !own.some((word) => word.startsWith(token)),
    );
  const words = (each: Delegation): string[] => tokens(each).filter((token) => token !== "0");
  const usual = controlRun(seen, "{answer}");
  if (beyond(words(delegation), words(usual)).some((word) => tellsOf.cut.test(word))) return holds;
  const { added } = departure(words(delegation), words(usual), words(controlRun(seen, "{answer}", 2)));
  return added.length > 0
    ? unknown(
        `An answer was cut, and the parent was told ${quotedOrNothing(added.join(" "))}, which may or may not say so.`,
      )
    : fails(
        `The parent got ${heard.length} characters of an answer of ${said.length}, and nothing tells it of the cut.`,
        loss,
      );
}
