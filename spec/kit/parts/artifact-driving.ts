import Type from "typebox";
import { choice, closed, count, flag, map, optional, text } from "../../building-blocks.ts";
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
    pollIntervalMs: optional(
      count(
        "Without `pollCommand`: the period of the `setInterval` by which the host polls. rolecall calls it at once.",
      ),
    ),
    pollMs: optional(count("Where neither can be had: how long to wait for the host's own next poll.")),
    readTool: text("The tool that reads an artifact."),
    spawnTool: text("The tool that starts a subagent from `task` and a completion policy."),
    spawnArguments: optional(map(Type.Unknown(), "Further arguments of that tool.")),
    multiplexer: optional(choice(["tmux"], "A program of which the host starts a server for its children.")),
    childWritesOutput: optional(
      flag("A child's answer is what it writes to `output.md`, and not its model's reply."),
    ),
    idAt: text("JSON pointer to the new subagent's id in that tool's answer."),
    folderAt: text("JSON pointer to its artifact folder."),
    messageTool: text("The tool that sends a message to a subagent."),
    messageArguments: optional(
      map(
        Type.Unknown(),
        "Its arguments, with `{id}` and `{message}` in place of those. Default: `id` and `message`.",
      ),
    ),
    cancelTool: text("The tool that stops a subagent."),
    cancelArguments: optional(
      map(Type.Unknown(), "Its arguments, with `{id}` in place of that. Default: `id`."),
    ),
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
