import Type from "typebox";
import { choice, closed, count, optional } from "../../../building-blocks.ts";
import {
  EndedBy,
  ExitCode,
  exampleRow,
  having,
  Outcome,
  onlyWith,
  prose,
  SnapshotReference,
  writtenRow,
} from "../event-parts.ts";
import { artifactLimits, outcomes } from "../protocol.ts";

const { snapshotBytes } = artifactLimits;
const sessionOrigins = ["session_start", "session_shutdown"];
const otherOrigins = [
  "signal",
  "cancel_subagent",
  "cancel_all",
  "workflow",
  "supervisor",
  "cancel_interactive_subagent",
  "supervisor_descendant",
];

const OutputError = closed(
  {
    code: choice(["output_too_large", "output_unavailable"], "Why no snapshot was taken."),
    bytes: optional(count("Too large: the output's length.", { minimum: snapshotBytes + 1 })),
    maxBytes: optional(Type.Literal(snapshotBytes, { description: "Too large: the limit." })),
    message: prose("Unavailable: the cause."),
  },
  {
    title: "OutputError",
    description: "Stands in for a snapshot that could not be taken.",
    if: having({ code: ["output_too_large"] }),
    then: { required: ["bytes", "maxBytes"] },
    else: { required: ["message"] },
  },
);

export default writtenRow(
  "completion",
  {
    status: choice(outcomes, "Equals `outcome`. A reader sets it, whatever the row says."),
    outcome: Outcome,
    source: EndedBy,
    output: optional(SnapshotReference),
    outputError: optional(OutputError),
    exitCode: optional(ExitCode),
    errorMessage: prose("What went wrong."),
    summary: prose("The result in brief."),
    cancellationOrigin: optional(
      choice([...otherOrigins, ...sessionOrigins], "Who cancelled. Only with `cancelled` and `parent`."),
    ),
    cancellationLifecycleReason: optional(
      choice(
        ["startup", "reload", "resume", "quit", "new", "fork", "unknown"],
        "Pi's reason. Only with an origin of `session_start` or `session_shutdown`.",
      ),
    ),
    agentStopReason: optional(
      choice(["error", "aborted"], "The model's stop reason. Only with `error` and `agent_settled`."),
    ),
  },
  {
    title: "CompletionEvent",
    description: "The one row that a writer emits when a turn ends.",
    dependencies: {
      outcome: { anyOf: outcomes.map((outcome) => having({ outcome: [outcome], status: [outcome] })) },
      ...onlyWith("cancellationOrigin", { outcome: ["cancelled"], source: ["parent"] }),
      ...onlyWith("cancellationLifecycleReason", { cancellationOrigin: sessionOrigins }),
      ...onlyWith("agentStopReason", { outcome: ["error"], source: ["agent_settled"] }),
    },
    examples: [
      {
        ...exampleRow,
        type: "completion",
        status: "done",
        outcome: "done",
        source: "explicit",
        output: {
          path: "/demo/artifacts/a1b2c3d4e5f60718/outputs/e1.md",
          bytes: 3,
          sha256: "dc51b8c96c2d745df3bd5590d990230a482fd247123599548e0632fdbf97fc22",
        },
      },
    ],
  },
);
