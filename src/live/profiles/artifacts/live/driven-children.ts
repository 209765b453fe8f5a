import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { artifactFiles } from "../../../../../spec/profiles/artifacts/protocol.ts";
import { parseObject } from "../../../../base/json.ts";
import type { Child, Children } from "../../../../rig/children.ts";
import type { ModelReply } from "../../../../rig/scripted-model.ts";
import { type Input, NotObservable } from "../../../../rig/target.ts";
import type { SavedSession } from "./saved-session.ts";

export interface DrivenChild {
  /** The task's text, by which the child's requests are known. */
  task: string;
  folder: string;
  /** Its conversation with the model, once that has begun. */
  agent?: Child;
}

/** The real children of one case. Each waits for its model until the case ends its turn. */
export class DrivenChildren {
  readonly byId = new Map<string, DrivenChild>();
  private readonly all: DrivenChild[] = [];
  private readonly saved: SavedSession;

  constructor(saved: SavedSession, children: Children) {
    this.saved = saved;
    children.on("request", (agent, { messages }) => {
      const child = this.all.find(({ task }) => messages.some(({ text }) => text.includes(task)));
      if (child) child.agent = agent;
      else agent.reply({ text: "Noted." });
    });
  }

  expect(): DrivenChild {
    const child = { task: `Do job number ${this.all.length + 1}.`, folder: "" };
    this.all.push(child);
    return child;
  }

  get(id: string): DrivenChild {
    const child = this.byId.get(id);
    if (!child) throw new Error(`The case never started the subagent ${id}.`);
    return child;
  }

  async untilAsking(child: DrivenChild): Promise<void> {
    const session = await this.saved.session();
    await session.until("waiting for a subagent to reach its model", () => child.agent?.held);
  }

  async untilLogged(child: DrivenChild, type: string, count: number): Promise<void> {
    const session = await this.saved.session();
    await session.until(`waiting for a subagent's ${type} row`, () => countRows(child, type) >= count);
  }

  async endTurn(
    { id, text, usesTool, error, killed }: Input<"endSubagentTurn">,
    writesOutput = false,
  ): Promise<void> {
    const child = this.get(id);
    const completions = countRows(child, "completion");
    if (usesTool)
      await this.answer(child, { toolCall: { name: "read", arguments: { path: "no-such-file" } } });
    if (killed) {
      if (!child.agent?.kill())
        throw new NotObservable("The subagent's process id is unknown, so it cannot be killed.");
      return this.untilLogged(child, "process_exited", 1);
    }
    if (writesOutput && !error) {
      // This stands for the child's own `write`, whose tool call would add rows to the log that cases compare.
      await this.untilAsking(child);
      writeFileSync(join(child.folder, artifactFiles.staging), text ?? "");
    }
    await this.answer(child, error ? { error } : { text });
    await this.untilLogged(child, "completion", completions + 1);
  }

  private async answer(child: DrivenChild, reply: ModelReply): Promise<void> {
    await this.untilAsking(child);
    child.agent?.reply(reply);
  }
}

function countRows({ folder }: DrivenChild, type: string): number {
  const log = join(folder, artifactFiles.log);
  if (!lstatSync(log, { throwIfNoEntry: false })?.isFile()) return 0;
  const finishedLines = readFileSync(log, "utf8").split("\n").slice(0, -1);
  return finishedLines.filter((line) => parseObject(line)?.type === type).length;
}
