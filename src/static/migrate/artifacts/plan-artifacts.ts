import { dirname, join } from "node:path";
import { artifactFiles, v1 } from "../../../../spec/profiles/artifacts/protocol.ts";
import { stateFileNames } from "../../../../spec/profiles/delivery/protocol.ts";
import { messageOf } from "../../../base/errors.ts";
import { endsIn } from "../../../base/files/spelling.ts";
import { numberedOutputs } from "../../check/kinds/events.ts";
import type { Plan } from "../plan.ts";
import type { Survey } from "../survey.ts";
import { answerPlace, oldRowsIn } from "./old-log.ts";
import { planState } from "./plan-state.ts";

/** Logs and outputs are only read. */
export function planArtifacts({ root, files, isHostNamed }: Survey, plan: Plan): void {
  const isState = (path: string): boolean =>
    endsIn(path, stateFileNames.interactive) || (isHostNamed && path === root && /\.json$/i.test(path));
  const folders = new Set([
    ...files.filter((path) => endsIn(path, artifactFiles.log)).map((path) => dirname(path)),
    ...files.filter(isState).flatMap((path) => planState(path, plan)),
  ]);
  for (const folder of folders) noteOldArtifacts(folder, plan);
}

function noteOldArtifacts(folder: string, plan: Plan): void {
  const log = join(folder, artifactFiles.log);
  const outputs = numberedOutputs(folder).map((name) => join(folder, name));
  try {
    const { count, total, firstLine } = oldRowsIn(log);
    if (count > 0) {
      const where = `The rows stay here as JSON lines. ${answerPlace(folder, plan)}`;
      const message = `${count} of its ${total} rows are protocol v1, which ${v1.removedIn} and later skip. ${where}`;
      plan.say("note", log, message, firstLine);
    }
  } catch (error) {
    plan.say("decision", log, `The log cannot be read: ${messageOf(error)}`);
  }
  for (const path of outputs)
    plan.say(
      "note",
      path,
      `${v1.removedIn} and later never read a numbered output. Its text stays here, as Markdown.`,
    );
}
