import type { Launch } from "../../../../spec/generated/operations.ts";
import type { Input } from "../../../rig/target.ts";
import { DelegationRun } from "../../host/delegate.ts";
import type { Driver } from "../../host/driver.ts";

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
      prompt: [child.prompt, ...child.messages].join("\n"),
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
