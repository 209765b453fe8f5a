import Type from "typebox";
import { choice, closed, list, optional } from "../../../building-blocks.ts";
import { having, TurnId, timestamp } from "../../artifacts/event-parts.ts";
import { customTypes, deliveryLimits } from "../protocol.ts";
import { CompletionId, LedgerVersion, Source, SourceId } from "../record-parts.ts";

const without = (...keys: string[]): object => Object.fromEntries(keys.map((key) => [key, false]));

export default closed(
  {
    schemaVersion: LedgerVersion,
    consumedAt: timestamp("Unix milliseconds."),
    reason: choice(["manual", "manifest", "lifecycle"], "`manual` means that the model fetched the result."),
    completionIds: optional(
      list(CompletionId, "One selector: these completions.", {
        minItems: 1,
        maxItems: deliveryLimits.manifestRecords,
      }),
    ),
    source: optional(Source),
    sourceId: optional(SourceId),
    turnId: optional(TurnId),
    scope: optional(Type.Literal("source", { description: "In place of `turnId`; it matches no turn." })),
  },
  {
    title: "ConsumptionReceipt",
    description: `Says that a result needs no manifest: a line of the receipt ledger, and the data of a \`${customTypes.receipt}\` entry. It selects either by \`completionIds\`, or by \`source\` and \`sourceId\`, to which an interactive source adds \`turnId\` or \`scope\`.`,
    if: { required: ["completionIds"] },
    then: { properties: without("source", "sourceId", "turnId", "scope") },
    else: {
      required: ["source", "sourceId"],
      if: having({ source: ["interactive"] }),
      then: { oneOf: [{ required: ["turnId"] }, { required: ["scope"] }] },
    },
    examples: [
      {
        schemaVersion: 1,
        consumedAt: 2000,
        reason: "manual",
        source: "interactive",
        sourceId: "a1b2c3d4e5f60718",
        turnId: "u7",
      },
    ],
  },
);
