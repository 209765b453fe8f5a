import { setTimeout } from "node:timers/promises";
import { delegate, nextResult, startHost } from "../direct/real-parent.ts";
import { task } from "../direct/simulation.ts";
import { interleaved, ratioRow } from "./measure.ts";

export default async function direct() {
  await using pi = await startHost();
  async function answer(count, ms) {
    const replies = [];
    while (replies.length < count) {
      const child = await pi.nextChild();
      replies.push(setTimeout(ms).then(() => child.reply("Apples")));
    }
    await Promise.all(replies);
  }
  // From the parent's turn that makes the call to the end of the turn that takes the result.
  const delegation = (request, count, ms) => async () => {
    await Promise.all([delegate(pi, request), answer(count, ms)]);
    const { details, text } = await nextResult(pi);
    if (details.outcome !== "completed") throw new Error(text);
  };
  const lean = "--no-extensions --no-skills --no-prompt-templates --no-themes --no-session";
  async function bare() {
    const [{ output }] = await Promise.all([
      pi.rpc({ type: "bash", command: `pi ${lean} --print Look` }),
      answer(1, 0),
    ]);
    if (!output.includes("Apples")) throw new Error(output);
  }

  const one = await interleaved({ bare, delegated: delegation(task("Look"), 1, 0) }, 9);
  const tasks = Array(5).fill(task("Look"));
  const five = await interleaved(
    { parallel: delegation({ tasks }, 5, 2000), chain: delegation({ chain: tasks }, 5, 2000) },
    3,
  );
  return [
    ratioRow("one delegation against a bare child Pi", one.delegated, one.bare, 1.5),
    ratioRow("five parallel 2 s reads against the same chain", five.parallel, five.chain, 0.4),
  ];
}
