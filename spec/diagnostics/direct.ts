import { directContractHost } from "../profiles/direct-tasks/protocol.ts";
import { type ExampleFiles, type Explanation, herdr } from "./explanation.ts";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const config = (value: object): ExampleFiles => ({ "config.json": json(value) });

const task = { mode: "direct", role: "scout", name: "Find the parser", task: "Say where dates are parsed." };
const request = (changes: object): ExampleFiles => ({ "request.json": json({ ...task, ...changes }) });
const soundRequest = request({ access: "read" });

const checkConfig = `check config.json --host ${directContractHost}`;
const checkRequest = "check request.json";

export const directCodes = {
  "config-invalid": {
    severity: "error",
    summary: "A host's config.json is not valid JSON, or holds a value that the host refuses.",
    reason:
      "@henryqw/pi-subagent then blocks all delegation; for most bad values, releases after 27.0.0 fall back to the default. pi-herdr-agents keeps Pi from starting. pi-subagents lists no role while Pi's own settings.json is not valid JSON, or has a bad value under `subagents`.",
    command: checkConfig,
    bad: config({ maxSubagents: 0 }),
    good: config({ maxSubagents: 3 }),
  },
  "config-key-unknown": {
    severity: "error",
    summary: "A host's config.json has a key that this release refuses.",
    reason:
      "It is misspelt, or belongs to a later release: `roleDefaults` blocks all delegation on 26.x. An unknown key in an override in Pi's settings does the same on pi-subagents.",
    command: checkConfig,
    bad: config({ maxSubagent: 3 }),
    good: config({ maxSubagents: 3 }),
  },
  "config-key-ignored": {
    severity: "warning",
    summary: "A host's config.json has a key that this release does not read.",
    reason: "The host starts, and the setting has no effect.",
    command: `${herdr} config.json`,
    bad: config({ status: { enabled: true }, pane: { mode: "tab" } }),
    good: config({ status: { enabled: true }, panes: { mode: "tab" } }),
  },
  "request-access": {
    severity: "error",
    summary: 'A direct task has no `access` of "read" or "write".',
    reason:
      "From 27.0.0, `access` alone decides whether tasks run side by side or reserve the checkout. Only the task's author knows which is right, so `--fix` does not guess.",
    command: checkRequest,
    bad: request({}),
    good: soundRequest,
  },
  "request-invalid": {
    severity: "error",
    summary: "A direct request is not valid JSON, or breaks the tool's schema.",
    reason: "The host refuses the whole request, and launches none of its tasks.",
    command: checkRequest,
    bad: request({ access: "read", modelClass: "huge" }),
    good: soundRequest,
  },
  "request-isolated": {
    severity: "info",
    summary: 'The request has `mode: "isolated"`, which rolecall does not check.',
    reason: "Isolated requests are outside the contract. This one may be right or wrong.",
    command: checkRequest,
    bad: { "request.json": json({ mode: "isolated", id: "dates", goal: "Accept ISO weeks." }) },
    good: soundRequest,
  },
} satisfies Record<string, Explanation>;
