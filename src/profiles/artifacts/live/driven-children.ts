import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { artifactFiles } from "../../../../spec/profiles/artifacts/protocol.ts";
import { parseObject } from "../../../json.ts";
import type { ModelRequest, ScriptedModel } from "../../../pi/scripted-model.ts";
import { type Input, NotObservable } from "../../../pi/target.ts";
import type { DrivenParent } from "./driven-parent.ts";

export interface DrivenChild {
  /** The task's text, by which the child's requests are known. */
  task: string;
  folder: string;
  /** Its request that the model has not answered, and that is still open. */
  held?: ModelRequest;
}

/** The real children of one case. Each waits for its model until the case ends its turn. */
export class DrivenChildren {
  readonly byId = new Map<string, DrivenChild>();
  private readonly all: DrivenChild[] = [];
  private readonly parent: DrivenParent;

  constructor(parent: DrivenParent, model: ScriptedModel) {
    this.parent = parent;
    model.onChild = (request) => {
      const child = this.all.find(({ task }) => request.messages.some(({ text }) => text.includes(task)));
      if (!child) return request.reply({ text: "Noted." });
      child.held = request;
      void request.closed.then(() => {
        if (child.held === request) child.held = undefined;
      });
    };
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

  untilAsking(child: DrivenChild): Promise<void> {
    return this.parent.until("waiting for a subagent to reach its model", () => child.held !== undefined);
  }

  untilLogged(child: DrivenChild, type: string, count: number): Promise<void> {
    return this.parent.until(`waiting for a subagent's ${type} row`, () => countRows(child, type) >= count);
  }

  async endTurn({ id, text, usesTool, error, killed }: Input<"endSubagentTurn">): Promise<void> {
    const child = this.get(id);
    const completions = countRows(child, "completion");
    if (usesTool)
      await this.answer(child, { toolCall: { name: "read", arguments: { path: "no-such-file" } } });
    if (killed) {
      if (!child.held?.pid)
        throw new NotObservable("The subagent's process id is unknown, so it cannot be killed.");
      process.kill(child.held.pid, "SIGKILL");
      return this.untilLogged(child, "process_exited", 1);
    }
    await this.answer(child, error ? { error } : { text });
    await this.untilLogged(child, "completion", completions + 1);
  }

  private async answer(child: DrivenChild, reply: Parameters<ModelRequest["reply"]>[0]): Promise<void> {
    await this.untilAsking(child);
    child.held?.reply(reply);
    child.held = undefined;
  }
}

function countRows({ folder }: DrivenChild, type: string): number {
  const log = join(folder, artifactFiles.log);
  if (!lstatSync(log, { throwIfNoEntry: false })?.isFile()) return 0;
  const finishedLines = readFileSync(log, "utf8").split("\n").slice(0, -1);
  return finishedLines.filter((line) => parseObject(line)?.type === type).length;
}
