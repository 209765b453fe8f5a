import type { Area } from "../case-run.ts";
import { allOf, fails, holdsIf, toolFaults, unknown } from "../judgement.ts";
import { namesOrNone, quotedOrNothing, sameSet, shortened } from "../wording.ts";
import { Launches } from "./launched-roles.ts";

export const launchArea = {
  steps: {
    launch: (run, { role, parentOnlyModel }) => run.state(Launches).launch(role, parentOnlyModel),
  },
  judges: {
    child(run, { tools, promptHolds = [], model, answers }) {
      const { child, answered, said } = run.latest("launch");
      if (!child) return fails(`No child reached the model. The host said ${quotedOrNothing(said)}.`);
      return allOf([
        holdsIf(
          !tools || sameSet(child.tools, tools),
          `The child was offered ${namesOrNone(child.tools)}; expected ${namesOrNone(tools ?? [])}.`,
          toolFaults("child", child.tools, tools),
        ),
        ...promptHolds.map((text) =>
          holdsIf(child.prompt.includes(text), `The child's prompt does not hold "${text}".`, [
            `child lacks "${text}"`,
          ]),
        ),
        holdsIf(!model || child.model === model, `The child used the model ${child.model}, not ${model}.`, [
          "child has another model",
        ]),
        answers && answered === undefined
          ? unknown("rolecall found no way by which this host's answers reach the parent.")
          : holdsIf(
              !answers || answered === true,
              `The child's answer did not reach the parent. The host said ${quotedOrNothing(said)}.`,
              ["answer is lost"],
            ),
      ]);
    },
    childToolsWithin(run, allowed) {
      const extra = run.latest("launch").child?.tools.filter((tool) => !allowed.includes(tool)) ?? [];
      return holdsIf(
        extra.length === 0,
        `The child was offered ${extra.join(", ")}, beyond its role's limit of ${namesOrNone(allowed)}.`,
        toolFaults("child", extra),
      );
    },
    noChild(run) {
      const { child, refused } = run.latest("launch");
      return allOf([holdsIf(!child, "A child started."), holdsIf(refused, "The host accepted the request.")]);
    },
    hostSays(run, words) {
      const diagnostics = run.observed.list?.diagnostics.map(({ message }) => message) ?? [];
      const said = [run.latest("launch").said, ...diagnostics, ...(run.target.live?.notices ?? [])].join(
        "\n",
      );
      const missing = words.filter((word) => !said.includes(word));
      return holdsIf(
        missing.length === 0,
        `The host never names ${missing.map((word) => `"${word}"`).join(" or ")}.`,
        missing.map((word) => `never names "${word}"`),
      );
    },
  },
  trim(observed) {
    const { launch } = observed;
    if (!launch?.child) return observed;
    return {
      ...observed,
      launch: {
        ...launch,
        child: { ...launch.child, prompt: shortened(launch.child.prompt) },
      },
    };
  },
} satisfies Area;
