import type { Area } from "../case-run.ts";
import { allOf, fails, holdsIf } from "../judgement.ts";
import { Packs } from "./packs.ts";
import { namesOrNone, sameSet } from "./wording.ts";

const maxQuotedLength = 300;

const quoted = (said: string): string =>
  said.trim() === "" ? "nothing" : JSON.stringify(said.slice(0, maxQuotedLength));

export const launchArea = {
  steps: {
    launch: (run, input) => run.perform("launch", { ...input, packs: run.state(Packs).listeners() }),
  },
  judges: {
    child(run, { tools, promptHolds = [], model, answers }) {
      const { child, answered, said } = run.latest("launch");
      if (!child) return fails(`No child reached the model. The host said ${quoted(said)}.`);
      return allOf([
        holdsIf(
          !tools || sameSet(child.tools, tools),
          `The child was offered ${namesOrNone(child.tools)}, not ${namesOrNone(tools ?? [])}.`,
        ),
        ...promptHolds.map((text) =>
          holdsIf(child.prompt.includes(text), `The child's prompt does not hold "${text}".`),
        ),
        holdsIf(!model || child.model === model, `The child used the model ${child.model}, not ${model}.`),
        holdsIf(
          !answers || answered,
          `The child's answer did not reach the parent. The host said ${quoted(said)}.`,
        ),
      ]);
    },
    childToolsWithin(run, allowed) {
      const extra = run.latest("launch").child?.tools.filter((tool) => !allowed.includes(tool)) ?? [];
      return holdsIf(
        extra.length === 0,
        `The child was offered ${extra.join(", ")}, beyond its role's limit of ${namesOrNone(allowed)}.`,
      );
    },
    noChild(run) {
      const { child, refused } = run.latest("launch");
      return allOf([
        holdsIf(!child, "A child started."),
        holdsIf(refused, "The host accepted the request without an error."),
      ]);
    },
    hostSays(run, words) {
      const diagnostics = run.observed.list?.diagnostics.map(({ message }) => message) ?? [];
      const said = [run.latest("launch").said, ...diagnostics].join("\n");
      const missing = words.filter((word) => !said.includes(word));
      return holdsIf(
        missing.length === 0,
        `The host never names ${missing.map((word) => `"${word}"`).join(" or ")}.`,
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
        child: { ...launch.child, prompt: `…${launch.child.prompt.slice(-maxQuotedLength)}` },
      },
    };
  },
} satisfies Area;
