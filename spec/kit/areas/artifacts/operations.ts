import Type, { type TProperties } from "typebox";
import { choice, closed, count, flag, list, optional, text } from "../../../building-blocks.ts";
import { issueCodes, outcomes } from "../../../profiles/artifacts/protocol.ts";
import { completionSources, problemCauses } from "../../../profiles/delivery/protocol.ts";
import { Done, nullable, operation } from "../area.ts";
import { anyObject } from "./given.ts";

const ProblemCause = choice(problemCauses, "Why the host could not do something.", {
  title: "ProblemCause",
});
export const issueCode = choice(issueCodes, "Why a line, or the log, was passed over.");

const problems = list(
  closed(
    { cause: ProblemCause, message: text("The host's words.") },
    { title: "DeliveryProblem", description: "An error or a notice." },
  ),
  "What the host refused or failed to do.",
);
const Problems = closed({ problems }, { title: "DeliveryProblems", description: "How an action went." });
const records = (description: string): Type.TSchema => list(anyObject("A record."), description);
const id = text("The subagent's id.");
const folder = text("The artifact folder.");

export const writerCalls: TProperties = {
  start: optional(text("Start this turn.")),
  stage: optional(Type.String({ description: "Write this to `output.md`." })),
  tool: optional(text("Record the start of a tool call in this turn.")),
  complete: optional(text("Complete this turn, explicitly.")),
  outcome: optional(choice(outcomes, "With `complete`. Default: `done`.")),
  message: optional(text("With `complete`: its message.")),
  exit: optional(count("Record that the process ended with this code.")),
};

export const spawnKeys: TProperties = {
  arguments: optional(anyObject("The spawn tool's arguments beside `task`.")),
  source: optional(
    choice(completionSources, "Default: `interactive`, the only kind that a live target starts."),
  ),
  failsAtStart: optional(flag("Its process ends before its first turn.")),
};

export const endingKeys: TProperties = {
  text: optional(text("The child's answer.")),
  usesTool: optional(flag("It calls a tool first.")),
  error: optional(text("Instead: its model fails with this message.")),
  killed: optional(flag("Instead: its process is killed.")),
};

export const parentAction = choice(
  ["busy", "idle", "reload", "other-session", "first-session"],
  "Start a turn of the parent and keep it going, let it end, reload the host, or switch session.",
);

const sessionFaults = {
  "append-throws-after": "the next entry is written and then throws",
  "appends-fail": "no entry can be written",
  "shutdown-on-append": "the session closes right after the next entry",
  "send-throws-once": "the next manifest throws",
  "send-throws-eight-times": "the next eight do",
  "send-lost-once": "the next one starts a turn, and never reaches the session",
  "sends-lost": "every one is lost so",
  "send-lands-late": "the parent looks idle and lacks the next one for one more poll",
  none: "all is well again",
};

export const sessionFault = choice(
  Object.keys(sessionFaults),
  `${Object.entries(sessionFaults)
    .map(([fault, meaning]) => `\`${fault}\`: ${meaning}`)
    .join("; ")}.`,
);

export const sessionRecordKeys: TProperties = {
  customType: text("Its kind."),
  data: Type.Unknown({ description: "Its data." }),
};

export const artifactOperations: TProperties = {
  artifactPlaces: operation(
    "Open a new parent session, and say where its files are.",
    {},
    closed(
      {
        sessionId: text("The session's id."),
        artifactRoot: text("Holds one artifact folder for each subagent."),
        stateFile: text("The state file. Its lock has `.lock` in place of `.json`."),
        receiptLedger: text("The ledger of receipts."),
        entryKeys: anyObject(
          "Keys that every state entry needs, such as its pane. The host must not take a child with these keys for dead.",
        ),
      },
      { title: "ArtifactPlaces", description: "Where a case plants its files." },
    ),
  ),
  readArtifact: operation(
    "Call `read_subagent_artifact`.",
    { query: anyObject("Its arguments.") },
    closed(
      {
        isError: flag("The result is marked as an error."),
        text: Type.String({ description: "What the model sees." }),
        summary: anyObject("Its `structuredContent`."),
        events: records("The events of its details."),
        outputHistory: records("The completions of its details."),
        problems,
      },
      { title: "ArtifactReading", description: "One answer of the read tool." },
    ),
  ),
  readEvents: operation(
    "Adapter only: read one batch of a log.",
    { folder, cursor: count("The byte offset to read from.") },
    closed(
      {
        events: records("The events, normalised."),
        issues: list(
          Type.Object({
            code: issueCode,
            startOffset: optional(count("Its first byte.")),
            endOffset: optional(count("Just past its newline.")),
          }),
          "What was passed over.",
        ),
        cursor: count("Where the next batch starts."),
      },
      { title: "EventBatch", description: "One poll of a log." },
    ),
  ),
  writeArtifact: operation(
    "Adapter only: make one call of a new writer.",
    { folder, ...writerCalls },
    Problems,
  ),
  loadState: operation(
    "Adapter only: read the state file, and change nothing.",
    {},
    closed({ state: nullable(anyObject("The state."), "Its normalised form, or null if it is refused.") }),
  ),
  deliver: operation(
    "Poll every log and deliver what is due. An idle parent answers each manifest and is idle again.",
    {},
    closed(
      {
        entries: records("The data of every completion entry, oldest first."),
        manifests: records("Every manifest: `customType`, `display`, `content` and `details`."),
        receipts: records("The data of every receipt entry."),
        failedSends: optional(count("Adapter only: how many manifests a fault of the session has stopped.")),
        problems,
      },
      { title: "DeliveredSession", description: "What the parent's session holds." },
    ),
  ),
  driveParent: operation("Change what the parent is doing.", { action: parentAction }, Done),
  breakSession: operation(
    "Adapter only: make the parent's session misbehave.",
    { fault: sessionFault },
    Done,
  ),
  addSessionRecord: operation(
    "Adapter only: add a custom entry to the parent's session, as another extension or a fork would.",
    sessionRecordKeys,
    Done,
  ),
  spawnSubagent: operation(
    "Start a subagent and let its first turn begin. An idle parent does so in a turn of its own.",
    spawnKeys,
    closed(
      { id: optional(id), folder: optional(folder), problems },
      { title: "SpawnedSubagent", description: "No id means a refusal." },
    ),
  ),
  endSubagentTurn: operation(
    "End a subagent's turn, and wait for its completion.",
    { id, ...endingKeys },
    Done,
  ),
  messageSubagent: operation("Send a follow-up, and let its turn begin.", { id }, Problems),
  cancelSubagent: operation(
    "Cancel a subagent.",
    { id },
    closed(
      { isGone: flag("Its process has ended."), problems },
      { title: "CancelledSubagent", description: "What came of it." },
    ),
  ),
  collectResult: operation(
    "Adapter only: fetch the result of an in-process job or a workflow.",
    { id },
    Problems,
  ),
};
