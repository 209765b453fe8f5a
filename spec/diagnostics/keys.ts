import {
  clean,
  type Explanation,
  herdr,
  oldHerdr,
  piSubagents,
  rolePath,
  roleText,
  scoutWith,
  tintinweb,
} from "./explanation.ts";

const learntHost = {
  "host.yaml": `learnt:
  toolsKey: tools
  plainKeys: [name, description]
  keys: []
  appliedKeys: []
  forms:
    a plain role: { tools: [grep, find, ls] }
    a name: { tools: [grep, find, ls] }
    a description with plain text: { tools: [grep, find, ls] }
    no tool list: { tools: [read, bash, edit, write] }
`,
};

export const keyCodes = {
  "form-not-learnt": {
    severity: "info",
    summary: "The file has a form that was not tried on this learnt host.",
    reason:
      "A learnt description holds what the host made of one sample of each common form. Of any other form nothing is known, so it gives no error, and the file is not repaired.",
    command: "check --host host.yaml",
    bad: { ...learntHost, ...scoutWith("tools: { read }") },
    good: { ...learntHost, ...scoutWith() },
  },
  "missing-key": {
    severity: "error",
    summary: "A key that the host requires is missing.",
    reason: "Several hosts drop a role that lacks a name or a description, and say nothing.",
    command: piSubagents,
    bad: { [rolePath]: roleText("name: scout") },
    good: clean,
  },
  "unknown-key": {
    severity: "warning",
    summary: "The host does not know this key.",
    reason:
      "Most hosts ignore it, so the setting has no effect; a strict one refuses the role. A key that is not close to one of the host's is taken for another tool's, and is only a note, unless it names a model, a thinking level or skills that the child then lacks.",
    fixable: true,
    command: herdr,
    bad: scoutWith("autoExit: true"),
    good: scoutWith("auto-exit: true"),
  },
  "retired-key": {
    severity: "error",
    summary: "The host refuses a key that it once supported.",
    reason:
      "The feature is gone, and the host refuses the role so that it does not run in another way than it says.",
    command: herdr,
    bad: scoutWith("cli: claude"),
    good: scoutWith(),
  },
  "duplicate-key": {
    severity: "warning",
    summary: "A key is given more than once.",
    reason:
      "One host takes the first value, another the last, and a YAML host refuses the file. Two different tool lists are always an error.",
    fixable: true,
    command: piSubagents,
    bad: scoutWith("thinking: low", "thinking: low"),
    good: scoutWith("thinking: low"),
  },
  "key-form": {
    severity: "error",
    summary: "A key is indented, quoted, or set apart from its colon.",
    reason:
      "A host that reads line by line finds a key only at the start of a line, directly followed by its colon.",
    fixable: true,
    command: herdr,
    bad: scoutWith("thinking : low"),
    good: scoutWith("thinking: low"),
  },
  "invalid-value": {
    severity: "warning",
    summary: "The key does not take this value.",
    reason: "The host falls back to its default without a message, or refuses the role.",
    command: herdr,
    bad: scoutWith("thinking: maximum"),
    good: scoutWith("thinking: max"),
  },
  "value-misread": {
    severity: "error",
    summary: "The host reads another value than the one meant.",
    reason:
      "A host that reads line by line keeps quotes and comments, takes `>` for the text itself, and knows only lower-case `true`. A YAML host reads `name: 7` as a number.",
    fixable: true,
    command: oldHerdr,
    bad: scoutWith("auto-exit: true # no follow-up"),
    good: scoutWith("# no follow-up", "auto-exit: true"),
  },
  "description-altered": {
    severity: "warning",
    summary: "The host cuts the description, or keeps its quotes.",
    reason:
      "The parent chooses a role by its description. YAML ends an unquoted one at ` #`; a host that reads line by line ends it with the line. In a pack it is an error, as `test pack` fails it.",
    fixable: true,
    command: tintinweb,
    bad: { [rolePath]: roleText("description: Finds the code for ticket #7") },
    good: { [rolePath]: roleText('description: "Finds the code for ticket #7"') },
  },
  "list-form": {
    severity: "error",
    summary: "The host refuses this way of writing a list.",
    reason:
      "pi-herdr-agents from 1.5.1 takes only names and commas on one line. @henryqw/pi-subagent takes only a YAML list.",
    fixable: true,
    command: herdr,
    bad: scoutWith("tools: [read, grep]"),
    good: clean,
  },
  "no-common-form": {
    severity: "warning",
    summary: "No way of writing this value is read alike by all the hosts.",
    reason:
      "Each form that mends it for one host breaks it for another, so `--fix` leaves it. Reword the value, or keep one file for each host.",
    command: `${herdr} --host pi-example`,
    bad: { [rolePath]: roleText("name: scout", "description: Use for: finding code") },
    good: { [rolePath]: roleText("name: scout", "description: Use for finding code") },
  },
} satisfies Record<string, Explanation>;
