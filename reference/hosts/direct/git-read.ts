import { type ExtensionAPI, truncateHead } from "@earendil-works/pi-coding-agent";

export const gitReadName = "git_read";

// Git's settings can name viewers and converters to run on a diff, which might write anything.
const noPrograms = ["--no-ext-diff", "--no-textconv"];
const commands = {
  status: ["status", "--short", "--branch"],
  diff: ["diff", ...noPrograms],
  log: ["log", "--max-count=50", "--stat", ...noPrograms],
  show: ["show", ...noPrograms],
};

interface GitReadInput {
  command: keyof typeof commands;
  revision?: string;
  path?: string;
}

/** Lets a reviewer see diffs and history without a shell. */
export function registerGitRead(pi: ExtensionAPI): void {
  pi.registerTool({
    name: gitReadName,
    label: "Read Git",
    description: "Show the status, a diff, the log or a commit of this checkout. It changes nothing.",
    parameters: {
      type: "object",
      properties: {
        command: { type: "string", enum: Object.keys(commands) },
        revision: { type: "string", description: "A revision or range, such as HEAD or main...HEAD." },
        path: { type: "string", description: "Only this file or folder." },
      },
      required: ["command"],
    },
    async execute(_id, input, signal, _onUpdate, { cwd }) {
      const { command, revision, path } = input as unknown as GitReadInput;
      if (revision?.startsWith("-")) throw new Error(`${revision} is an option, not a revision.`);
      const args = [
        ...["--no-optional-locks", "-c", "core.fsmonitor=false", ...commands[command]],
        ...(revision && command !== "status" ? [revision] : []),
        ...["--", ...(path ? [path] : [])],
      ];
      const { stdout, stderr, code } = await pi.exec("git", args, { cwd, signal });
      if (code !== 0) throw new Error(stderr.trim() || `git exited with code ${code}.`);
      const { content, truncated } = truncateHead(stdout);
      const text = truncated ? `${content}\n[Cut short. Ask for one path at a time.]` : content;
      return { content: [{ type: "text", text: text || "(nothing)" }], details: {} };
    },
  });
}
