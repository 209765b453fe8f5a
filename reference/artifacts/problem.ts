import type { problemCauses } from "../../spec/profiles/delivery/protocol.ts";

export type ProblemCause = (typeof problemCauses)[number];

/** A failure that the contract foresees. */
export class Problem extends Error {
  readonly code: ProblemCause;

  constructor(code: ProblemCause, message: string, cause?: unknown) {
    super(message, { cause });
    this.code = code;
  }
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.some((code) => code === codeOf(error));
}
