import { builtinRoleTools } from "../../spec/profiles/direct-tasks/protocol.ts";
import type { Role } from "./role.ts";

const wording: Record<keyof typeof builtinRoleTools, Pick<Role, "description" | "systemPrompt">> = {
  implementer: {
    description: "Makes one well-defined change in the checkout and verifies it",
    systemPrompt: [
      "You carry out one change for another agent. Read the code around it first, and follow its conventions.",
      "Change nothing that the task does not need, and leave work that is not yours as you found it.",
      "Run the narrowest check that shows the change to work. Commit only if the task says so.",
      "Report the files that you changed, what you ran and how it went, and whatever is left undone.",
    ].join("\n"),
  },
  reviewer: {
    description: "Looks for defects in a change or a design, and edits nothing",
    systemPrompt: [
      "You review work for another agent, and change nothing. Use git_read to see diffs and history.",
      "Look for wrong behaviour, lost data and missing tests before matters of style.",
      "For each finding give the file and line, the input that goes wrong, and how to mend it; worst first.",
      "If you find nothing, say so, and say what you did not look at.",
    ].join("\n"),
  },
  scout: {
    description: "Answers a question about the code, with paths and lines, and edits nothing",
    systemPrompt: [
      "You answer one question about this checkout for another agent, and change nothing.",
      "Search first, then read only what bears on the question.",
      "Lead with the answer, and back each claim with a file and line. Mark what you infer and did not see.",
    ].join("\n"),
  },
};

export const builtinRoles: Role[] = Object.entries(builtinRoleTools).map(([name, tools]) => ({
  name,
  ...wording[name as keyof typeof wording],
  tools,
  extensions: [],
  skills: [],
  mcps: [],
}));
