import Type from "typebox";
import { closed, list, text } from "../../../building-blocks.ts";
import { customTypes, deliveryLimits, manifestTag } from "../protocol.ts";
import { CompletionId, LedgerVersion } from "../record-parts.ts";

export default closed(
  {
    customType: Type.Literal(customTypes.manifest, { description: "The kind of message." }),
    display: Type.Literal(false, { description: "The model sees it, and the user does not." }),
    content: text(
      `At most ${deliveryLimits.manifestBytes} bytes: the opening tag, a line of advice, a JSON line for each completion (\`completionId\`, \`source\`, \`sourceId\`, \`label\`, \`turnId\`, \`status\`, \`retrieve\`, \`references\`) and the closing tag. It never holds a child's output.`,
      { pattern: `^<${manifestTag}>\\n[\\s\\S]*\\n</${manifestTag}>\\n?$` },
    ),
    details: Type.Object(
      {
        schemaVersion: LedgerVersion,
        completionIds: list(CompletionId, "What it announces.", {
          minItems: 1,
          maxItems: deliveryLimits.manifestRecords,
        }),
        groups: list(Type.String({ description: "A group's id." }), "The groups among them."),
      },
      { description: "What the host reads back from the session. It may add keys of its own." },
    ),
  },
  {
    title: "CompletionManifest",
    description: "The hidden message that tells the parent's model which results are ready.",
    examples: [
      {
        customType: customTypes.manifest,
        display: false,
        content: `<${manifestTag}>\nThese results are ready.\n{"completionId":"c1","source":"workflow","sourceId":"w1","label":"review","status":"done","retrieve":"get_workflow_result(workflowId: \\"w1\\")","references":[]}\n</${manifestTag}>`,
        details: { schemaVersion: 1, completionIds: ["c1"], groups: [] },
      },
    ],
  },
);
