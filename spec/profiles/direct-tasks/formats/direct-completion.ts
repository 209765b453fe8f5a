import Type from "typebox";
import { choice, text } from "../../../building-blocks.ts";

export default Type.Object(
  {
    outcome: choice(["succeeded", "failed", "blocked"], "Only `succeeded` is a success."),
    answer: text("What the main agent, or the next step of a chain, receives.", { pattern: "\\S" }),
  },
  {
    title: "DirectCompletion",
    description:
      "The whole final text of every task in a request that writes. A code fence around it fails; other keys pass.",
    examples: [{ outcome: "succeeded", answer: "Added the test and ran it." }],
  },
);
