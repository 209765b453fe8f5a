import { createContext, Script } from "node:vm";
import { Random } from "./random.ts";

const batchSize = 500;
const mostFinds = 5;

const context = createContext();
const call = new Script("work()");

/** Whether `work` ends in time. The engine itself stops it, even within a regular expression. */
export function endsWithin(timeout, work) {
  context.work = work;
  try {
    call.runInContext(context, { timeout });
    return true;
  } catch (error) {
    if (error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}

/**
 * Tries inputs on a subject. Its `generate(random)` gives a text; its `check(text)` throws where a property
 * fails, and otherwise names the outcome. It stops early at a hang, or after a few distinct finds.
 */
export function fuzz({ generate, check }, { seed, count, deadlineMs = 10_000 }) {
  const random = new Random(seed);
  const [outcomes, finds] = [{}, new Map()];
  let tried = 0;
  let input = "";
  const tryInput = () => {
    const { outcome = "failed", problem } = attempt(check, input);
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    if (problem && !finds.has(problem)) finds.set(problem, input);
    tried++;
  };
  let hang = null;
  while (tried < count && finds.size < mostFinds && !hang) {
    const batch = Array.from({ length: Math.min(batchSize, count - tried) }, () => generate(random));
    const tryBatch = () => {
      for (input of batch) tryInput();
    };
    // A busy machine can stop a batch, so only an input that also fails to end by itself has hung.
    if (!endsWithin(deadlineMs, tryBatch) && !endsWithin(deadlineMs, tryInput))
      hang = { problem: `It did not end within ${deadlineMs} ms.`, input };
  }
  const shrunk = [...finds].map(([problem, text]) => shrink(check, { problem, input: text }, deadlineMs));
  return { tried, outcomes, finds: hang ? [hang, ...shrunk] : shrunk };
}

function attempt(check, input) {
  try {
    return { outcome: check(input) };
  } catch (error) {
    return { problem: String(error).split("\n")[0] };
  }
}

/** Drops ever smaller pieces of the input while its problem stays. */
function shrink(check, find, deadlineMs) {
  endsWithin(deadlineMs, () => {
    for (let size = find.input.length >> 1; size > 0; size = size > 8 ? size >> 1 : size - 1) {
      for (let at = 0; at < find.input.length; ) {
        const smaller = find.input.slice(0, at) + find.input.slice(at + size);
        if (attempt(check, smaller).problem === find.problem) find.input = smaller;
        else at += size > 8 ? size : 1;
      }
    }
  });
  return find;
}

/** `claim` must not depend on the input, since finds are told apart by it. */
export function must(holds, claim) {
  if (!holds) throw new Error(`Not so: ${claim}.`);
}
