import { artifactLimits } from "../../spec/profiles/artifacts/protocol.ts";
import type { Validator } from "../../spec/validator.ts";
import type { CompletionEvent } from "../generated/completion-event.ts";
import type { ProcessExitedEvent } from "../generated/process-exited-event.ts";
import type { ToolActivityEvent } from "../generated/tool-activity-event.ts";
import type { TurnStartedEvent } from "../generated/turn-started-event.ts";
import { validateAcceptedEvent } from "../generated/validators/accepted-event.ts";
import { validateCompletionEvent } from "../generated/validators/completion-event.ts";
import { validateProcessExitedEvent } from "../generated/validators/process-exited-event.ts";
import { validateToolActivityEvent } from "../generated/validators/tool-activity-event.ts";
import { validateTurnStartedEvent } from "../generated/validators/turn-started-event.ts";
import { type JsonObject, prune } from "./json.ts";

export type ArtifactEvent = TurnStartedEvent | ToolActivityEvent | CompletionEvent | ProcessExitedEvent;

export type OnChange = (key: string, change: "set" | "cut" | "dropped") => void;

const { textLength, toolLength } = artifactLimits;

function writtenFormOf(type: unknown): Validator<ArtifactEvent> | undefined {
  switch (type) {
    case "tool_activity":
      return validateToolActivityEvent;
    case "turn_started":
      return validateTurnStartedEvent;
    case "completion":
      return validateCompletionEvent;
    case "process_exited":
      return validateProcessExitedEvent;
    default:
      return undefined;
  }
}

/** Gives a row its written form, in place. Undefined for a row that no reader accepts, which is left as it is. */
export function toEvent(row: JsonObject, onChange?: OnChange): ArtifactEvent | undefined {
  const writtenForm = writtenFormOf(row.type);
  if (!writtenForm) return undefined;
  // The schemas count characters, where the protocol counts UTF-16 units.
  const hasLongText =
    isLonger(row.summary, textLength) ||
    isLonger(row.message, textLength) ||
    isLonger(row.errorMessage, textLength) ||
    isLonger(row.tool, toolLength);
  if (!hasLongText && writtenForm(row)) return row;
  return validateAcceptedEvent(row) ? normalise(row, writtenForm, onChange) : undefined;
}

function normalise(
  row: JsonObject,
  writtenForm: Validator<ArtifactEvent>,
  onChange?: OnChange,
): ArtifactEvent | undefined {
  const status =
    row.type === "completion" ? row.outcome : row.type === "process_exited" ? row.status : "running";
  if (row.status !== status) onChange?.("status", "set");
  row.status = status;
  for (const key of ["summary", "message", "errorMessage", "tool"]) {
    const [text, longest] = [row[key], key === "tool" ? toolLength : textLength];
    if (!isLonger(text, longest)) continue;
    row[key] = text.slice(0, longest);
    onChange?.(key, "cut");
  }
  return prune(row, writtenForm, (path) => onChange?.(path.join("."), "dropped")) ? row : undefined;
}

function isLonger(value: unknown, longest: number): value is string {
  return typeof value === "string" && value.length > longest;
}
