/** The command or one of its input files is wrong. Exit code 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** Something that the run needs, such as Pi, is missing. Exit code 3. */
export class CannotRunError extends Error {
  override name = "CannotRunError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** Whether a system error, or a program's words for one, tells of a full disk or a spent quota. */
export function tellsOfFullDisk(error: unknown): boolean {
  // Node 22 has no name for EDQUOT, and gives its number.
  return /\bEDQUOT\b|no space left on device|disk quota exceeded|system error -122\b/i.test(messageOf(error));
}
