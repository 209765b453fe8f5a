import { existsSync, realpathSync } from "node:fs";
import { basename } from "node:path";

export interface ChildOptions {
  cwd: string;
  /** `provider/id`. */
  model?: string;
  thinking?: string;
  /** Null or absent means no limit, and an empty list no tools. */
  tools?: string[] | null;
  deniedTools?: string[];
  systemPrompt?: { text: string; mode: "append" | "replace" };
  /** Where the session is saved, and resumed from if it exists. Without it nothing is saved. */
  sessionFile?: string;
  /** Whether the child may load the project's own packages and settings. */
  trustsProject: boolean;
  /** Further arguments for Pi. */
  args?: string[];
  env?: Record<string, string>;
}

/** The Pi that runs this code, as a script or a compiled program. Where Pi is embedded in another, the one on PATH. */
export function ownPiCommand(): string[] {
  const script = process.argv[1] ?? "";
  if (existsSync(script) && /[\\/](pi-)?coding-agent[\\/]/.test(realpathSync(script)))
    return [process.execPath, script];
  return /^pi(\.exe)?$/.test(basename(process.execPath)) ? [process.execPath] : ["pi"];
}

export function piArguments(options: ChildOptions, systemPromptFile: string | undefined): string[] {
  const {
    model,
    thinking,
    tools,
    deniedTools = [],
    systemPrompt,
    sessionFile,
    trustsProject,
    args = [],
  } = options;
  const flag = (name: string, value: string | undefined): string[] => (value ? [name, value] : []);
  // Pi reads "+name" and "-name" as changes to its default tools, which would widen the limit.
  const relative = tools?.find((name) => /^[+-]/.test(name));
  if (relative) throw new Error(`"${relative}" is not a tool name.`);
  return [
    ...["--mode", "rpc", trustsProject ? "--approve" : "--no-approve"],
    ...(sessionFile ? ["--session", sessionFile] : ["--no-session"]),
    ...flag("--model", model),
    ...flag("--thinking", thinking),
    ...(tools?.length === 0 ? ["--no-tools"] : flag("--tools", tools?.join(","))),
    ...flag("--exclude-tools", deniedTools.join(",")),
    ...flag(
      systemPrompt?.mode === "replace" ? "--system-prompt" : "--append-system-prompt",
      systemPromptFile,
    ),
    ...args,
  ];
}
