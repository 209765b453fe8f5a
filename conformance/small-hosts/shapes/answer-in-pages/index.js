// It cuts a long answer, and names the call that gives the next page. Its launch tool has an unusual name.
import { addTool, job, object, result, smallHost, text } from "../../small-host.js";

const size = 1500;
const answers = [];

function page(slip, number) {
  const whole = answers[Number(slip.slice(1))];
  const next = `\n[Call unroll({ slip: "${slip}", part: ${number + 1} }) for the rest.]`;
  return result(
    whole.slice(number * size, (number + 1) * size) + (whole.length > (number + 1) * size ? next : ""),
  );
}

export default smallHost({
  register(pi) {
    addTool(pi, "spawn_and_wait", job, async (args, call) =>
      page(`s${answers.push(await this.delegate(args, call)) - 1}`, 0),
    );
    addTool(
      pi,
      "unroll",
      object({ slip: text, part: { type: "integer" } }, ["slip", "part"]),
      ({ slip, part }) => page(slip, part),
    );
  },
});
