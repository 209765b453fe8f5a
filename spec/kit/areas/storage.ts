import Type, { type TProperties, type TSchema } from "typebox";
import { choice, closed, count, list, names, optional, text } from "../../building-blocks.ts";
import { type Area, Done, operation } from "./area.ts";
import { filePath } from "./artifacts/given.ts";

const callName = choice(
  ["create", "open", "close", "read", "write", "sync", "sync-folder", "rename", "link", "remove"],
  "What is done to the file. `create` is a new file or folder, and comes beside any `open` that made it.",
  { title: "DiskCallName" },
);

const diskFaults = (path: TSchema): TProperties => ({
  failing: optional(
    closed(
      { call: callName, code: text("The system's error code."), path: optional(path) },
      { description: "Every such call fails: on this path, or else on any." },
    ),
  ),
  readsAtMost: optional(count("One read gives no more than this many bytes.", { minimum: 1 })),
  rival: optional(
    closed(
      {
        path,
        text: optional(text("What it puts there. Without this, it removes the file.")),
        atCallOn: path,
        nth: count("Which of the host's calls that name `atCallOn`, of whatever kind.", { minimum: 1 }),
      },
      { description: "Another process changes `path` once, just before one call of the host." },
    ),
  ),
});

const patterns = (what: string): TSchema => optional(names(`Patterns that all match ${what}.`));

export const storageArea: Area = {
  steps: {
    watchDisk: closed(diskFaults(filePath), {
      description: "Begin a new record of the host's file calls, with only these faults. Adapter only.",
    }),
  },
  expectations: {
    disk: closed(
      {
        survivesPowerCut: optional(
          list(
            filePath,
            "Each was written and is synced, with its folders, before the last write to the next. A folder stands for its files.",
          ),
        ),
        allClosed: optional(Type.Literal(true, { description: "No file is left open." })),
        logBytesReadAtMost: optional(count("A bound on what was read of the log of `a`.")),
      },
      { description: "The host's file calls since `watchDisk`." },
    ),
    onDisk: list(
      closed({
        path: filePath,
        absent: optional(Type.Literal(true, { description: "It is not there. Default: it is." })),
        keys: optional(names("It is a JSON object with these keys.")),
      }),
      "Files as they are now.",
    ),
    noLitter: Type.Literal(true, {
      description: "No lock and no `.tmp` file is in the folder of `a`, or beside the state file.",
    }),
    explained: closed(
      {
        reading: patterns("the latest reading's text"),
        outputError: patterns("the message of the last `outputError` that the host wrote"),
        problem: patterns("what the host has reported"),
      },
      {
        description:
          "The host's words name something. Patterns are regular expressions, and ignore case. Words that match none may say it otherwise, so the case is then `not-observable`; only the reference fails.",
      },
    ),
  },
  operations: {
    watchDisk: operation(
      "Adapter only: record the host's file calls from now on, and simulate these faults in place of any earlier ones.",
      diskFaults(text("An absolute path.")),
      Done,
    ),
    diskCalls: operation(
      "Adapter only: list the file calls that succeeded since `watchDisk`.",
      {},
      closed(
        {
          calls: list(
            closed(
              {
                call: callName,
                path: text("The file or folder; for `rename` and `link`, the new name."),
                from: optional(text("For `rename` and `link`: the old name.")),
                bytes: optional(count("For `read`: how many it got.")),
              },
              { title: "DiskCall", description: "One call." },
            ),
            "Oldest first.",
          ),
        },
        { title: "DiskCalls", description: "What the host did to its files." },
      ),
    ),
  },
};
