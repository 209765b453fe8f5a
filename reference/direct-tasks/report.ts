import {
  directLimits,
  outputHeader,
  type taskStatuses,
  type workflowOutcomes,
} from "../../spec/profiles/direct-tasks/protocol.ts";
import { escapeFraming } from "./escape.ts";
import type { Request } from "./request.ts";

export interface TaskResult {
  reference: string;
  name: string;
  role: string;
  status: (typeof taskStatuses)[number];
  text: string;
  /** Absent if no worker started. */
  sessionFile?: string;
}

export interface WorkflowResult {
  workflow: string;
  shape: Request["shape"];
  outcome: (typeof workflowOutcomes)[number];
  entries: TaskResult[];
}

const titles = { single: "Delegation", tasks: "Parallel delegation", chain: "Delegation chain" };

/** The one message that the main agent receives. */
export function resultMessage({ workflow, shape, outcome, entries }: WorkflowResult): string {
  const successes = entries.filter(({ status }) => status === "succeeded").length;
  // Every status comes before any worker's text, so that the cap cannot cut one off.
  const report = [
    `${titles[shape]} ${outcome} · ${workflow} · ${successes} of ${entries.length} succeeded`,
    ...entries.map(({ reference, name, role, status }) => `- ${reference} · ${name} · ${role} · ${status}`),
    "",
    "Results:",
    ...entries.map(({ reference, text }) => `\n[${reference}]\n${text}`),
  ].join("\n");
  const recovery = entries
    .filter(({ status, sessionFile }) => status === "rejected" && sessionFile)
    .map(({ reference, sessionFile }) => `\nSession of ${reference}: ${sessionFile}`);
  return [outputHeader, escapeFraming(capped(report)), ...recovery].join("\n");
}

function capped(report: string): string {
  const bytes = Buffer.from(report);
  if (bytes.length <= directLimits.reportBytes) return report;
  const mark = (omitted: number): string => `\n\n[Output truncated: ${omitted} bytes omitted]`;
  const room = directLimits.reportBytes - mark(bytes.length).length;
  // As a stream, the decoder holds back a character that the cut would split.
  const kept = new TextDecoder().decode(bytes.subarray(0, room), { stream: true });
  return kept + mark(bytes.length - Buffer.byteLength(kept));
}
