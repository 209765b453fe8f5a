import { setTimeout } from "node:timers/promises";
import { piEnvironment } from "../../src/rig/pi-environment.ts";
import { installHost, nextResult } from "../direct/real-parent.ts";
import { task } from "../direct/simulation.ts";
import { interleaved, node, ratioRow } from "./measure.ts";

export default async function direct() {
  const { setup, delegate } = await installHost();
  const { scratch, model, options } = setup;
  try {
    const session = await setup.start();
    const answerAfter = (ms) => {
      model.onChild = (request) => setTimeout(ms).then(() => request.reply({ text: "Apples" }));
    };
    // From the parent's turn that makes the call to the end of the turn that takes the result.
    const delegation = (request) => async () => {
      const result = nextResult(session);
      await delegate(session, request);
      const { details, content } = await result;
      if (details.outcome !== "completed") throw new Error(content);
    };
    const [, cli] = options.pi.command;
    const lean = ["--no-extensions", "--no-skills", "--no-prompt-templates", "--no-themes", "--no-session"];
    const bare = () =>
      node([cli, ...lean, "--print", "Look"], /Apples/, {
        cwd: scratch.cwd,
        env: piEnvironment(scratch, options.pi),
      });

    answerAfter(0);
    const one = await interleaved({ bare, delegated: delegation(task("Look")) }, 9);
    answerAfter(2000);
    const tasks = Array(5).fill(task("Look"));
    const five = await interleaved(
      { parallel: delegation({ tasks }), chain: delegation({ chain: tasks }) },
      3,
    );
    return [
      ratioRow("one delegation against a bare child Pi", one.delegated, one.bare, 1.5),
      ratioRow("five parallel 2 s reads against the same chain", five.parallel, five.chain, 0.4),
    ];
  } finally {
    await setup.close();
  }
}
