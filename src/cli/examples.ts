/** The end of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  rolecall ${line}`).join("\n")}`;
}
