import { statSync } from "node:fs";
import { directLimits } from "../../spec/profiles/direct-tasks/protocol.ts";
import type { DirectWorkerRecord } from "../generated/direct-worker-record.ts";

/** The workers that the parent's session has started, oldest first. */
export interface Journal {
  add(record: DirectWorkerRecord): void;
  all(): DirectWorkerRecord[];
  /** Those on the branch of the conversation that the parent is on. */
  onBranch(): DirectWorkerRecord[];
}

export interface Continuation {
  reference: string;
  role: string;
  checkout: string;
  /** The sessions of workers that run or wait to. */
  busySessions: string[];
}

/** The saved session that a task resumes. Throws with the reason if it may not. */
export function sessionToContinue(
  journal: Journal,
  { reference, role, checkout, busySessions }: Continuation,
): string {
  const refusal = (reason: string): Error => new Error(`Cannot continue ${reference}: ${reason}.`);
  const record = journal.onBranch().find((each) => each.reference === reference);
  if (!record)
    throw refusal("no direct worker with this reference is recorded on this session branch; check /subagent");
  if (record.role !== role)
    throw refusal(`it ran with Role ${record.role}, not ${role}; use the recorded Role`);
  if (record.checkout !== checkout) throw refusal(`it ran in another checkout, ${record.checkout}`);
  const { sessionFile } = record;
  if (busySessions.includes(sessionFile))
    throw refusal("a locally active direct task still owns its session");
  const newest = journal.all().findLast((each) => each.sessionFile === sessionFile)?.reference;
  if (newest !== reference) throw refusal(`its session has gone on as ${newest}; continue that reference`);
  const size = statSync(sessionFile, { throwIfNoEntry: false })?.size;
  if (!size) throw refusal(`it left no saved session at ${sessionFile}; start a fresh task`);
  if (size > directLimits.sessionBytes)
    throw refusal(
      `its session is larger than ${directLimits.sessionBytes / 2 ** 20} MiB; start a fresh task`,
    );
  return sessionFile;
}
