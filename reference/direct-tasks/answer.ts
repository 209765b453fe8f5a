import { directLimits, partialOutputMark } from "../../spec/profiles/direct-tasks/protocol.ts";
import { directCompletionTables } from "../generated/direct-completion.ts";
import { validateDirectCompletion } from "../generated/validators/direct-completion.ts";
import type { TurnResult } from "../launcher/turn.ts";

export interface TaskEnd {
  status: "succeeded" | "rejected";
  /** The answer, or the cause of the failure. */
  text: string;
}

export interface AnswerRules {
  needsCompletion: boolean;
  maxBytes: number;
}

/** What a worker must be told so that its answer can keep these rules. */
export function answerInstructions({ needsCompletion, maxBytes }: AnswerRules): string {
  const outcomes = directCompletionTables.enums.outcome.map((each) => `"${each}"`).join(" | ");
  const form = needsCompletion
    ? `Your last message must be one JSON object and nothing else, with no code fence: {"outcome": ${outcomes}, "answer": "your report"}.`
    : "Your last message is your report, in plain text.";
  return `${form} Keep it under ${maxBytes} bytes.`;
}

export function judgeTurn(turn: TurnResult, { needsCompletion, maxBytes }: AnswerRules): TaskEnd {
  const { answer, error } = turn;
  if (error !== undefined) return failure(error, turn);
  if (answer.trim() === "") return failure("Pi persisted an empty final answer.", turn);
  if (Buffer.byteLength(answer) > maxBytes) {
    return failure(
      `Pi final answer exceeds the ${maxBytes}-byte workflow limit; read the private session file for recovery.`,
      turn,
    );
  }
  return needsCompletion ? judgeCompletion(turn) : { status: "succeeded", text: answer };
}

function judgeCompletion(turn: TurnResult): TaskEnd {
  let completion: unknown;
  try {
    completion = JSON.parse(turn.answer);
  } catch {
    return failure("Pi write-access final answer must be a JSON completion object.", turn);
  }
  if (!validateDirectCompletion(completion))
    return failure("Pi write-access completion must have a valid outcome and a non-empty answer.", turn);
  const { outcome, answer } = completion;
  return outcome === "succeeded"
    ? { status: "succeeded", text: answer }
    : { status: "rejected", text: `Direct task reported ${outcome}: ${answer}` };
}

/** The cause, and the end of whatever the worker wrote. */
export function failure(cause: string, { texts }: Pick<TurnResult, "texts">): TaskEnd {
  const { partialCodePoints } = directLimits;
  const written = texts.join("\n").trim();
  // A code point is at most two units, so a huge text need not be split whole.
  const excerpt = [...written.slice(-2 * partialCodePoints)].slice(-partialCodePoints).join("");
  const partial = `\n${partialOutputMark}\n${excerpt.length < written.length ? "…" : ""}${excerpt}`;
  return { status: "rejected", text: written === "" ? cause : cause + partial };
}
