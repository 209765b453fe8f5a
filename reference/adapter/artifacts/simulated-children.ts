import { randomUUID } from "node:crypto";
import { ArtifactWriter } from "../../artifacts/writer.ts";
import type { Member } from "../../delivery/groups.ts";
import type { Subagents } from "../../delivery/subagents.ts";
import type { SpawnRequest } from "../../generated/spawn-request.ts";

export const paneKeys = { paneId: "%1", mux: "tmux" };

interface Ending {
  text?: string;
  usesTool?: boolean;
  error?: string;
  killed?: boolean;
}

/** An interactive child with no process: the real writer, called as the child and its parent would. */
export class SimulatedChild {
  readonly id: string;
  readonly writer: ArtifactWriter;
  private turnId = "";

  constructor(subagents: Subagents, request: SpawnRequest) {
    const { id, artifactDir } = subagents.admit(request, paneKeys);
    this.id = id;
    this.writer = new ArtifactWriter(artifactDir);
  }

  startTurn(): void {
    this.turnId = randomUUID().slice(0, 8);
    this.writer.startTurn(this.turnId);
  }

  endTurn({ text = "", usesTool, error, killed }: Ending): void {
    for (const phase of usesTool ? (["start", "end"] as const) : [])
      this.writer.toolActivity(this.turnId, { phase, tool: "read" });
    if (killed) {
      this.writer.processExited({ exitCode: 137, signal: "SIGKILL" });
    } else if (error) {
      this.writer.complete(this.turnId, { outcome: "error", source: "agent_settled", errorMessage: error });
    } else {
      this.writer.stage(text);
      this.writer.complete(this.turnId, { outcome: "done", source: "agent_settled" });
    }
  }

  cancel(): void {
    this.writer.flagCancelled();
    this.writer.complete(this.turnId, { outcome: "cancelled", source: "parent" });
    this.writer.processExited({ exitCode: 143, signal: "SIGTERM" });
  }
}

/** An in-process job or a workflow: it has no artifact, and goes straight to the coordinator. */
export class SimulatedJob {
  readonly member: Member;
  private readonly subagents: Subagents;
  private readonly request: SpawnRequest;

  constructor(subagents: Subagents, request: SpawnRequest, source: Member["source"]) {
    this.member = { source, sourceId: randomUUID().slice(-12) };
    this.subagents = subagents;
    this.request = request;
    if (request.completionGroupId) subagents.coordinator.groups.join(request.completionGroupId, this.member);
  }

  endTurn({ error }: Ending): void {
    const { source, sourceId } = this.member;
    this.subagents.coordinator.publish({
      ...this.member,
      completionId: `${source}:${sourceId}`,
      label: this.request.name ?? source,
      status: error ? "error" : "done",
      groupId: this.request.completionGroupId,
      references: [{ label: "result", value: sourceId }],
      completedAt: Date.now(),
    });
  }
}
