import { choice, closed, optional, text } from "../../../building-blocks.ts";
import { thinkingLevels } from "../../catalog/vocabulary.ts";
import { deliveryLimits, removedSpawnKeys } from "../protocol.ts";
import { GroupId, Policy } from "../record-parts.ts";

export default closed(
  {
    task: text("The whole task. The subagent sees nothing else of this conversation."),
    name: optional(text("A name for people.", { maxLength: deliveryLimits.labelLength })),
    persona: optional(text("Added to the subagent's system prompt.")),
    model: optional(text("`provider/id`. Default: the parent's model.")),
    thinkingLevel: optional(choice(thinkingLevels, "Default: the parent's.")),
    cwd: optional(text("The subagent's working folder. Default: the parent's.")),
    completionPolicy: optional({ ...Policy, default: "each" }),
    completionGroupId: optional(GroupId),
  },
  {
    title: "SpawnRequest",
    description: `The arguments that start a subagent in the \`delivery\` profile. ${removedSpawnKeys.join(" and ")} are refused.`,
    examples: [{ task: "Review src/parser.ts", completionPolicy: "group", completionGroupId: "review" }],
  },
);
