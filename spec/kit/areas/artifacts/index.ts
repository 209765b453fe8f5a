import Type, { type TSchema } from "typebox";
import { choice, closed, count, flag, list, map, names, optional, text } from "../../../building-blocks.ts";
import { problemCauses } from "../../../profiles/delivery/protocol.ts";
import { type Area, noArguments } from "../area.ts";
import { anyObject, artifactGiven, childName as child, PlantedFile, PlantedRow } from "./given.ts";
import {
  artifactOperations,
  endingKeys,
  issueCode,
  parentAction,
  sessionFault,
  sessionRecordKeys,
  spawnKeys,
  writerCalls,
} from "./operations.ts";

const partly =
  "Only the given keys are compared; null means absent, and a number in place of a list is its length.";
const always = (description: string): TSchema => Type.Literal(true, { description });
const listOrCount = (items: TSchema, description: string): TSchema =>
  Type.Union([Type.Array(items), count("How many.")], { description });
const records = (description: string): TSchema =>
  listOrCount(anyObject("A record."), `${description} ${partly}`);

const times = optional(count("Repeats the step, with `{n}` counting from 1."));

export const artifactsArea: Area = {
  given: artifactGiven,
  steps: {
    appendRows: closed(
      { child, rows: optional(list(PlantedRow, "The new rows.")) },
      { description: "Add to a log, beginning with any bytes that were held back." },
    ),
    changeFile: closed({ child, file: PlantedFile }, { description: "Write or damage a file." }),
    rewindState: noArguments("Put the state file back as it was planted, as if later writes had been lost."),
    editState: anyObject("The same, with changes of the kind that `stateFile.set` takes."),
    readArtifact: Type.Object(
      { child },
      { description: "Call the read tool. Other keys are its arguments." },
    ),
    readEvents: closed(
      { cursor: optional(count("Default: where the last batch ended.")) },
      { description: "Read one batch of the log of `a`. Adapter only." },
    ),
    writeArtifact: list(closed(writerCalls), "Calls of the writer on the folder of `a`. Adapter only."),
    loadState: noArguments("Read the state file. Adapter only."),
    deliver: noArguments("Poll, and observe the parent's session."),
    parent: parentAction,
    breakSession: sessionFault,
    addSessionRecords: list(
      closed(sessionRecordKeys),
      "Add these entries to the parent's session. Adapter only.",
    ),
    spawnSubagent: closed({ child, ...spawnKeys, times }, { description: "Start a subagent." }),
    endSubagentTurn: closed({ child, ...endingKeys, times }, { description: "End its turn." }),
    messageSubagent: closed({ child }, { description: "Send it a follow-up." }),
    cancelSubagent: closed({ child }, { description: "Cancel it." }),
    collectResult: closed(
      { child },
      { description: "Fetch the result of a job or a workflow. Adapter only." },
    ),
  },
  expectations: {
    artifact: anyObject(
      `The reading's summary, with \`isError\`, \`events\` and \`outputHistory\`. ${partly}`,
    ),
    artifactText: closed(
      {
        holds: optional(names("Texts that the model sees.")),
        lacks: optional(names("Texts that it does not.")),
        outputBytesAtMost: optional(count("A bound on the summary's output.")),
      },
      { description: "What the reading shows to the model." },
    ),
    eventBatch: closed(
      {
        events: optional(records("Its events.")),
        skipped: optional(
          listOrCount(
            closed({ code: issueCode, row: optional(count("The line, counted from 1.")) }),
            "Its issues.",
          ),
        ),
        cursorAfterRow: optional(count("The cursor is just past this line, or 0.")),
        isPartial: optional(always("It has some of the log's rows, and not all.")),
      },
      { description: "The latest batch." },
    ),
    loggedRows: records(
      "The rows that the target added to the log of `a`, each valid, with `text` for its verified snapshot.",
    ),
    turnIdsAreUserEntries: always("The turns of `a` have the ids of the user entries in its Pi session."),
    filesUntouched: always("Every planted file of every artifact has the same bytes."),
    stateUntouched: always("The state file, and any planted lock, have the same bytes."),
    savedEntry: Type.Union([anyObject("The entry."), Type.Null()], {
      description: `The entry of \`a\` in the state file. ${partly}`,
    }),
    savedStateSound: always(
      "The state file and its entries are within their limits, and each entry has the host's `entryKeys`.",
    ),
    loadedState: anyObject(`The state as loaded. ${partly}`),
    loadedEntry: Type.Union([anyObject("The entry."), Type.Null()], {
      description: `The entry of \`a\` as loaded; null where the file yields nothing. ${partly}`,
    }),
    completionEntries: records("The session's completion entries, each valid."),
    announced: listOrCount(
      Type.String(),
      "What the manifests announce, in order, as `name` or `name/turn`. Each is valid, bounded, free of output and true to the entries.",
    ),
    manifests: listOrCount(
      closed({
        records: optional(count("How many completions it announces.")),
        hasReferences: optional(flag("Its records have references.")),
        holds: optional(text("Its records hold this text.")),
        hasAdvice: optional(flag("It has a line that is neither a tag nor a record.")),
      }),
      "The manifests.",
    ),
    manifestsOfGroup: map(count("How many."), "How many manifests announce members of each of these groups."),
    failedSends: count("How many manifests a fault of the session has stopped. Adapter only."),
    manualReceipts: records("The manual receipts, each valid, in the session and the ledger alike."),
    deliveryProblem: Type.Union(
      [
        choice([...problemCauses, "any", "none"], "Its cause."),
        list(choice([...problemCauses], "A cause."), "Any one of these causes."),
        closed({ naming: names("Keys, ids or numbers that one message holds, each as a word.") }),
      ],
      { description: "What the host has reported since the last such expectation." },
    ),
    subagentGone: flag("Whether the cancelled subagent's process has ended."),
  },
  operations: artifactOperations,
};
