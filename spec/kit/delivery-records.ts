import type Type from "typebox";
import { closed, list, optional } from "../building-blocks.ts";
import CompletionEntry from "../contract/completion-entry.ts";
import CompletionEvent from "../contract/completion-event.ts";
import CompletionManifest from "../contract/completion-manifest.ts";
import ConsumptionReceipt from "../contract/consumption-receipt.ts";
import ProcessExitedEvent from "../contract/process-exited-event.ts";
import ToolActivityEvent from "../contract/tool-activity-event.ts";
import TurnStartedEvent from "../contract/turn-started-event.ts";

const some = (schema: Type.TSchema, description: string): Type.TSchema => optional(list(schema, description));

export default closed(
  {
    turn_started: some(TurnStartedEvent, "Rows of this type."),
    tool_activity: some(ToolActivityEvent, "Rows of this type."),
    completion: some(CompletionEvent, "Rows of this type."),
    process_exited: some(ProcessExitedEvent, "Rows of this type."),
    entries: some(CompletionEntry, "Completion entries."),
    manifests: some(CompletionManifest, "Manifests."),
    receipts: some(ConsumptionReceipt, "Receipts."),
  },
  {
    title: "DeliveryRecords",
    description:
      "Everything that a host writes in the `artifacts` and `delivery` profiles, as the runner validates it.",
    examples: [{ entries: [], manifests: [] }],
  },
);
