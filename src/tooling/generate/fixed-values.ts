// The contract's words and names that no schema holds, as tables for its chapters.
import { quietAfter, type Wait } from "../../../spec/deadlines.ts";
import { artifactFiles } from "../../../spec/profiles/artifacts/protocol.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { customTypes, removedStateKeys } from "../../../spec/profiles/delivery/protocol.ts";
import * as direct from "../../../spec/profiles/direct-tasks/protocol.ts";

const code = (...words: string[]): string => words.map((word) => `\`${word}\``).join(", ");

const waitsFor = {
  owed: "An answer, the report of a failure, or the end of a child that was stopped or whose call was aborted",
  expected: "A child after a call that was no error, or a child's end after any other act of the user",
  afterStop: "Anything more, after a stop or an act of the user",
  possible: "Anything more, after all that was owed",
  refused: "A child after a call that was an error",
};

export const fixedValues: Record<string, string[][]> = {
  deadlines: (Object.keys(waitsFor) as Wait[]).map((wait) => [
    waitsFor[wait],
    `One timer of up to ${quietAfter[wait].timerMs / 1000} s, or polling for ${quietAfter[wait].pollMs / 1000} s`,
  ]),
  tools: [["Pi's built-in tools", code(...piTools)]],
  "built-in-roles": Object.entries(direct.builtinRoleTools).map(([name, tools]) => [
    `The tools of ${code(name)}`,
    code(...tools),
  ]),
  checkout: [
    ["What the parent may still call while the checkout is reserved", code(...direct.toolsBesideWriter)],
  ],
  "direct-results": [
    ["The type of the message", code(direct.resultMessageType)],
    ["Its header", code(direct.outputHeader)],
    ["The status of a task", code(...direct.taskStatuses)],
    ["The outcome of a workflow", code(...direct.workflowOutcomes)],
    ["The mark of partial output", code(direct.partialOutputMark)],
    [
      "The names of framing tags, as regular expressions in any letter case",
      code(...direct.framing.tagNames),
    ],
    [
      "The speakers that count as framing, before a colon at the start of a line",
      code(...direct.framing.speakers),
    ],
  ],
  "artifact-files": [
    ["The log", code(artifactFiles.log)],
    ["The staged output of the running turn", code(artifactFiles.staging)],
    ["The snapshot of a completed turn", code(`${artifactFiles.snapshots}/<eventId>.md`)],
    ["The id of the session that owns the artifact", code(artifactFiles.owner)],
    ["The mark of a child that was cancelled", code(artifactFiles.cancelled)],
  ],
  "removed-fields": [
    ["Removed from the top level", code(...removedStateKeys.top)],
    ["Removed from an entry", code(...removedStateKeys.entry)],
    ["Removed from its `lifecycle`", code(...removedStateKeys.lifecycle)],
    ["Removed from an intent", code(...removedStateKeys.intent)],
  ],
  "session-records": [
    ["The `customType` of a completion entry", code(customTypes.entry)],
    ["The `customType` of a manifest", code(customTypes.manifest)],
    ["The `customType` of a receipt", code(customTypes.receipt)],
  ],
};
