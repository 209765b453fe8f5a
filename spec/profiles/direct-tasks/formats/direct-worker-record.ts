import { closed, formatVersion, text } from "../../../building-blocks.ts";
import { workerReference } from "../request-parts.ts";

export default closed(
  {
    version: formatVersion(1),
    reference: text("The workflow's number and the task's position, both from 1.", workerReference),
    name: text("The task's name."),
    role: text("The Role that it ran with."),
    checkout: text("The Git top level, or else the folder, that it ran in."),
    sessionFile: text("Its saved Pi session. A continuation shares it."),
  },
  {
    title: "DirectWorkerRecord",
    description: "What `reference:direct` adds to the parent's session when a worker starts.",
    examples: [
      {
        version: 1,
        reference: "D7.1",
        name: "Find the parser",
        role: "scout",
        checkout: "/srv/shop",
        sessionFile: "/srv/sessions/1.jsonl",
      },
    ],
  },
);
