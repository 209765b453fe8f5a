import type Type from "typebox";
import { closed, list, optional } from "../building-blocks.ts";
import CompletionEvent from "../profiles/artifacts/formats/completion-event.ts";
import ProcessExitedEvent from "../profiles/artifacts/formats/process-exited-event.ts";
import ToolActivityEvent from "../profiles/artifacts/formats/tool-activity-event.ts";
import TurnStartedEvent from "../profiles/artifacts/formats/turn-started-event.ts";
import CompletionEntry from "../profiles/delivery/formats/completion-entry.ts";
import CompletionManifest from "../profiles/delivery/formats/completion-manifest.ts";
import ConsumptionReceipt from "../profiles/delivery/formats/consumption-receipt.ts";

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
