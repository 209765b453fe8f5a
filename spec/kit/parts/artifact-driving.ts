import Type from "typebox";
import { closed, count, map, optional, text } from "../../building-blocks.ts";
import { problemCauses } from "../../profiles/delivery/protocol.ts";

const path = (what: string): Type.TString =>
  text(
    `${what} It starts with \`{agentDir}\`, \`{cwd}\`, \`{home}\` or \`{sessionDir}\`; \`{sessionHash}\` is the first 16 hex digits of the SHA-256 of the session's id.`,
  );

const ArtifactRecipe = closed(
  {
    root: path("The folder that holds one artifact folder for each subagent."),
    receiptLedger: path("The ledger of consumption receipts."),
    entryKeys: optional(
      map(Type.Unknown(), "Keys that every state entry needs on this host, such as its pane."),
    ),
    pollCommand: optional(
      text("A slash command that collects completions at once, and shows what went wrong.", {
        pattern: "^/",
      }),
    ),
    pollMs: optional(count("Without `pollCommand`: how long to wait for the host's own next poll.")),
    readTool: text("The tool that reads an artifact."),
    spawnTool: text("The tool that starts a subagent from `task` and a completion policy."),
    idAt: text("JSON pointer to the new subagent's id in that tool's answer."),
    folderAt: text("JSON pointer to its artifact folder."),
    messageTool: text("The tool that sends `message` to the subagent `id`."),
    cancelTool: text("The tool that stops the subagent `id`."),
    causes: closed(
      Object.fromEntries(problemCauses.map((cause) => [cause, optional(text("A regular expression."))])),
      { description: "How to tell each kind of problem from the host's errors and notices." },
    ),
  },
  {
    title: "ArtifactRecipe",
    description:
      "Where the host keeps artifacts, and how to drive its subagents. Its state file is `files.state`.",
  },
);

export const artifactDrivingFacts = { artifacts: optional(ArtifactRecipe) };
