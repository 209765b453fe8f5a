import type { Launch } from "../../../../spec/generated/operations.ts";
import type { Input } from "../../../rig/target.ts";
import { DelegationRun } from "../../host/delegate.ts";
import type { Driver } from "../../host/driver.ts";
import { everything } from "../../host/scripted-children.ts";
import type { Area, CaseRun } from "../case-run.ts";
import { judgeLimit } from "../judge-limit.ts";
import { allOf, fails, holds, holdsIf, unknown } from "../judgement.ts";
import type { Seen } from "../seen.ts";
import { namesOrNone, quotedOrNothing, shortened } from "../wording.ts";
import { judgeRefusal } from "./launched-roles.ts";
import { RoleFiles } from "./role-files.ts";

const launch = (run: CaseRun, asked: object): Promise<Launch> =>
  run.perform("launch", { ...(asked as Input<"launch">), ...run.state(RoleFiles).contextOfLaunch() });

/** The launch that the case's own step made. A judge may have asked for others since. */
const launchIn = (seen: Seen): Launch => {
  const role = seen.step("launch")?.role;
  return role === undefined ? seen.latest("launch") : seen.need("launch", { role });
};

export const launchArea = {
  steps: { launch },
  observers: { launch },
  judges: {
    child(seen, { tools, promptHolds = [], model, answers }) {
      const { child, answered, said } = launchIn(seen);
      if (!child) return fails(`No child reached the model. The host said ${quotedOrNothing(said)}.`);
      return allOf([
        tools
          ? judgeLimit(seen, {
              offered: child.tools,
              allowed: tools,
              isExact: true,
              who: "child",
              says: () =>
                `The child was offered ${namesOrNone(child.tools)}; expected ${namesOrNone(tools)}.`,
            })
          : holds,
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
    childToolsWithin(seen, allowed) {
      const { child, said } = launchIn(seen);
      if (!child) return judgeRefusal(seen, seen.step("launch")?.role ?? "", said);
      return judgeLimit(seen, {
        offered: child.tools,
        allowed,
        who: "child",
        says: (extra) =>
          `The child was offered ${extra.join(", ")}, beyond its role's limit of ${namesOrNone(allowed)}.`,
      });
    },
    noChild(seen) {
      const { child, refused } = launchIn(seen);
      return allOf([holdsIf(!child, "A child started."), holdsIf(refused, "The host accepted the request.")]);
    },
    hostSays(seen, words) {
      const diagnostics = seen.observations.list?.diagnostics.map(({ message }) => message) ?? [];
      const said = [launchIn(seen).said, ...diagnostics, ...seen.notices].join("\n");
      const missing = words.filter((word) => !said.includes(word));
      return holdsIf(
        missing.length === 0,
        `The host never names ${missing.map((word) => `"${word}"`).join(" or ")}.`,
        missing.map((word) => `never names "${word}"`),
      );
    },
  },
  trim(observed) {
    const { launch: made } = observed;
    if (!made?.child) return observed;
    return {
      ...observed,
      launch: { ...made, child: { ...made.child, prompt: shortened(made.child.prompt) } },
    };
  },
} satisfies Area;

/** The plainest delegation: one task, whose child answers at once. */
export async function launchRole(
  driver: Driver,
  { role, parentOnlyModel, ...context }: Input<"launch">,
): Promise<Launch> {
  const run = await DelegationRun.open(driver, { jobs: [{ role }], ...context });
  if (parentOnlyModel) {
    const [provider = "", id = ""] = parentOnlyModel.split("/");
    await (await driver.session()).probe("addProvider", {
      provider,
      id,
      baseUrl: driver.setup.model.baseUrl,
    });
    driver.restartAfterCase();
  }
  const { jobs, told, inFiles = "", answersInFile, notices, refused, isAnswerUnseen } = await run.run();
  const { child, starts = 0, answer = "" } = jobs[0] ?? {};
  const said = told.map(({ text }) => text);
  return {
    child: child && {
      tools: child.tools,
      prompt: everything(child),
      model: child.model,
    },
    ...(starts > 1 && { children: starts }),
    refused,
    ...(!isAnswerUnseen && {
      answered: [...said, answersInFile ? inFiles : ""].some((text) => text.includes(answer)),
    }),
    // A host that threw as the session began shows the cause nowhere else.
    said: [
      ...said,
      ...new Set([...notices, ...driver.notices.filter((notice) => notice.startsWith("Error in "))]),
    ].join("\n"),
  };
}
