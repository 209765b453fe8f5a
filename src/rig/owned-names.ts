import type { Registered } from "../../spec/generated/operations.ts";
import { owns, type PiPackage } from "../base/installed/pi-package.ts";
import type { ProbeOutput } from "./inside/probe-protocol.ts";

export type Names = ProbeOutput<"names">;

export function namesOwnedBy(owner: PiPackage, { tools, commands }: Names): Names {
  return {
    tools: tools.filter(({ path }) => owns(owner, path)),
    commands: commands.filter(({ path }) => owns(owner, path)),
  };
}

/** Prompt templates count as commands, because they take a slash name too. */
export function registeredNames(owner: PiPackage, all: Names): Registered {
  const { tools, commands } = namesOwnedBy(owner, all);
  return {
    tools: tools.map(({ name }) => name),
    commands: commands.filter(({ kind }) => kind !== "skill").map(({ name }) => name),
    skills: commands.filter(({ kind }) => kind === "skill").map(({ name }) => name.replace(/^skill:/, "")),
  };
}
