import type { Command, Help } from "commander";

export const runsCode =
  "It runs the code of the packages given, with a scratch home and a scripted model, but in no sandbox.";

/** The end of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  rolecall ${line}`).join("\n")}`;
}

/** Every command under the job that it serves, with the arguments of its example. */
const jobs: Record<string, Record<string, string>> = {
  "Check your own roles": {
    check: "",
    roles: "scout",
    "test roles": "scout",
    learn: "",
    compat: "./my-host ./my-roles",
    explain: "tools-limit-ignored",
  },
  "Write a role pack": { init: "pack my-roles", "test pack": "my-roles" },
  "Test a host": {
    "test host": "./my-host",
    "test adapter": "-- python3 adapter.py",
    smoke: "-- python3 adapter.py",
    "test combinations": "",
    cases: "--profile catalog",
    where: "reference:role-packs",
  },
  "Use saved test reports": {
    report: "traces --format html",
    compare: "released.json candidate.json",
    matrix: "reports/*.json --out site",
  },
  "Move to another host or release": {
    migrate: "~/.pi/agent",
    convert: "old --from claude-code --to pi-subagents --out new",
  },
  "Set up an editor": { lsp: "--stdio", vsix: "", schema: "settings" },
};

/** What `rolecall --help` prints. */
export function overview(program: Command, help: Help): string {
  const commands = new Map(
    program.commands.flatMap((command): [string, Command][] => [
      [command.name(), command],
      ...command.commands.map((sub): [string, Command] => [`${command.name()} ${sub.name()}`, sub]),
    ]),
  );
  const width = Math.max(...[...commands.keys()].map((name) => name.length));
  const item = (term: string, text: string): string => help.formatItem(term, width, text, help);
  const groups = Object.entries(jobs).map(([job, members]) => [
    `${job}:`,
    ...Object.entries(members).flatMap(([name, args]) => [
      item(name, commands.get(name)?.summary() ?? ""),
      `${" ".repeat(width + 6)}rolecall ${name} ${args}`.trimEnd(),
    ]),
  ]);
  const options = help.visibleOptions(program).map(({ flags, description }) => item(flags, description));
  const blocks = [
    [`Usage: ${help.commandUsage(program)}`],
    [help.boxWrap(program.description(), help.helpWidth ?? 80)],
    ...groups,
    ["Options:", ...options],
    [
      "rolecall COMMAND --help gives a command's options. The exit code is 0 when",
      "nothing is wrong, 1 for a fault, 2 for wrong usage, and 3 when nothing failed",
      "but too little was shown.",
    ],
  ];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
