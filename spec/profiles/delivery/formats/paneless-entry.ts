import { closed, count, optional, text } from "../../../building-blocks.ts";
import { deliveryLimits, stateFileNames } from "../protocol.ts";
import { entryKeys, exampleEntry } from "../record-parts.ts";

export default closed(
  {
    ...entryKeys,
    label: optional(text("The child's name.", { maxLength: deliveryLimits.labelLength })),
    supervisorPid: optional(count("The Pi that started the child, which cannot outlive it.", { minimum: 1 })),
  },
  {
    title: "PanelessEntry",
    description: `One child of \`reference:artifacts\` in \`.pi/${stateFileNames.paneless}\`: a state entry without a pane.`,
    examples: [{ ...exampleEntry, supervisorPid: 4242 }],
  },
);
