import type { Command } from "commander";

export function addLiveCommands(program: Command): void {
  program.command("test");
}
