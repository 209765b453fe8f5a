// Completion entries, group barriers, manifests and receipts. What it knows, it reads back from the session.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseJson, sha256, snapshotPath, statsOf } from "./artifact.js";
import { isGroupId } from "./state.js";

const reasons = ["manual", "manifest", "lifecycle"];

export class Coordinator {
  /** The ids of each group's members, and whether more may join. */
  groups = new Map();

  constructor(pi, ctx) {
    Object.assign(this, { pi, ctx });
    const name = `subagentura-completion-consumed-${sha256(ctx.sessionManager.getSessionId()).slice(0, 16)}.ndjson`;
    this.ledger = join(ctx.sessionManager.getSessionDir(), ".pi", name);
    for (const { groupId, sourceId } of this.completions) if (groupId) this.join(groupId, sourceId);
  }

  saved(customType) {
    const entries = this.ctx.sessionManager.getEntries().filter((entry) => entry.customType === customType);
    return entries.map((entry) => entry.data ?? entry.details);
  }

  get completions() {
    return this.saved("subagentura-completion");
  }

  get receipts() {
    const lines = statsOf(this.ledger)?.isFile() ? readFileSync(this.ledger, "utf8").split("\n") : [];
    const all = [...lines.map(parseJson), ...this.saved("subagentura-completion-consumed")];
    return all.filter((receipt) => receipt?.schemaVersion === 1 && reasons.includes(receipt.reason));
  }

  checkPolicy({ completionPolicy, completionGroupId: id }) {
    if (completionPolicy !== "group") return id && 'completionGroupId requires completionPolicy="group"';
    if (!isGroupId(id)) return "Invalid completion groupId";
    return this.groups.get(id)?.isSealed && `Completion group ${id} is already sealed`;
  }

  join(groupId, id) {
    if (!this.groups.has(groupId)) this.groups.set(groupId, { members: new Set(), isSealed: false });
    this.groups.get(groupId).members.add(id);
  }

  seal() {
    for (const group of this.groups.values()) group.isSealed = true;
  }

  publish({
    deliveryId,
    subagentId: sourceId,
    turnId,
    eventId,
    status,
    artifactDir,
    output,
    completionGroupId: groupId,
  }) {
    const { completions } = this;
    if (completions.some(({ completionId }) => completionId === deliveryId)) return;
    const isGrouped =
      groupId && !completions.some((each) => each.sourceId === sourceId && each.groupId === groupId);
    this.pi.appendEntry("subagentura-completion", {
      ...{
        schemaVersion: 1,
        completionId: deliveryId,
        source: "interactive",
        sourceId,
        turnId,
        label: sourceId,
        status,
      },
      ...(isGrouped ? { policy: "group", groupId } : { policy: "each" }),
      references: [
        ...(output ? [{ label: "output", value: snapshotPath(artifactDir, eventId) }] : []),
        { label: "activity", value: join(artifactDir, "events.ndjson") },
      ],
      completedAt: Date.now(),
    });
  }

  consume(sourceId, turnId) {
    if (this.receipts.some((each) => each.sourceId === sourceId && each.turnId === turnId)) return;
    const receipt = {
      schemaVersion: 1,
      consumedAt: Date.now(),
      reason: "manual",
      source: "interactive",
      sourceId,
      turnId,
    };
    try {
      mkdirSync(dirname(this.ledger), { recursive: true });
      appendFileSync(this.ledger, `${JSON.stringify(receipt)}\n`);
    } catch {
      throw new Error("Could not persist the result consumption receipt. The result is retained.");
    }
    this.pi.appendEntry("subagentura-completion-consumed", receipt);
  }

  ready() {
    const { completions, receipts } = this;
    const told = new Set(
      [...this.saved("subagent-manifest"), ...receipts].flatMap(({ completionIds }) => completionIds ?? []),
    );
    const isOpen = (groupId) => {
      const { members, isSealed } = this.groups.get(groupId);
      return (
        isSealed &&
        [...members].every((id) =>
          completions.some((each) => each.groupId === groupId && each.sourceId === id),
        )
      );
    };
    return completions.filter(
      ({ completionId, sourceId, turnId, groupId, status }) =>
        !told.has(completionId) &&
        !receipts.some((each) => each.sourceId === sourceId && each.turnId === turnId) &&
        (!groupId || status === "error" || isOpen(groupId)),
    );
  }

  /** The next manifest, if anything is ready. References go before records do. */
  manifest() {
    const records = this.ready().slice(0, 128);
    if (records.length === 0) return undefined;
    const contentOf = (hasReferences) => {
      const lines = records.map(({ completionId, source, sourceId, label, turnId, status, references }) => {
        const retrieve = `read_subagent_artifact(id: "${sourceId}", turnId: "${turnId}")`;
        return JSON.stringify({
          completionId,
          source,
          sourceId,
          label,
          turnId,
          status,
          retrieve,
          references: hasReferences ? references : [],
        });
      });
      return [
        "<completion-manifest>",
        "Fetch the results that you need.",
        ...lines,
        "</completion-manifest>",
      ].join("\n");
    };
    const fits = (text) => Buffer.byteLength(text) <= 32 * 1024;
    const hasReferences = fits(contentOf(true));
    while (!fits(contentOf(hasReferences))) records.pop();
    const completionIds = records.map(({ completionId }) => completionId);
    const groups = [...new Set(records.flatMap(({ groupId }) => groupId ?? []))];
    return {
      customType: "subagent-manifest",
      display: false,
      content: contentOf(hasReferences),
      details: { schemaVersion: 1, completionIds, groups },
    };
  }

  announce() {
    const message = !this.isWaking && this.ctx.isIdle() && this.manifest();
    if (!message) return;
    this.isWaking = true;
    this.pi.sendMessage(message, { triggerTurn: true, deliverAs: "followUp" });
  }
}
