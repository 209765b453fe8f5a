import { parentPort, workerData } from "node:worker_threads";
import { messageOf, UsageError } from "../base/errors.ts";
import { runningPi } from "../base/installed/running-pi.ts";
import { printable } from "../base/printable.ts";
import { questions, type Whereabouts } from "./answers.ts";
import type { Question, Reply } from "./checker.ts";

const whereabouts: Whereabouts = workerData;
runningPi.trustsProject = whereabouts.isTrusted;
runningPi.keepsItsHost = true;

async function answer({ name, input = "", replyTo }: Question): Promise<void> {
  let reply: Reply;
  try {
    reply = { answer: await questions[name](whereabouts, input) };
  } catch (error) {
    reply = {
      error: printable(`${error instanceof UsageError ? "" : "Internal error: "}${messageOf(error)}`),
    };
  }
  replyTo.postMessage(reply);
}

// In order, so that the notice of a session's start comes before any other.
let last = Promise.resolve();
parentPort?.on("message", (question: Question) => {
  last = last.then(() => answer(question));
});
