// Pi does not say whether a session is a child, so the first to start marks itself as the parent.

/** Holds the id of the parent's process. */
const parentVariable = "ROLECALL_PARENT";

/** What hosts set for a child. One in a terminal pane inherits nothing else. */
const childVariable = /^PI_(CHILD|(SUBAGENTS?|DELEGATION)_(CHILD|ID|NAME|AGENT|DEPTH))$/;

export function isChildProcess(): boolean {
  const parent = Number(process.env[parentVariable]);
  // A terminal server that a Pi once started keeps the mark after that Pi has gone.
  if (parent > 0 && parent !== process.pid && isRunning(parent)) return true;
  return Object.keys(process.env).some(
    (name) => childVariable.test(name) && !/^(0|false|)$/.test(process.env[name] ?? ""),
  );
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

// Each session of a process may evaluate this module anew.
const shared = globalThis as { rolecallParent?: "running" | "replaced" };

/** Returns how to give the claim up. Undefined for a child in its parent's process. */
export function claimParent(reason: string): ((reason: string) => void) | undefined {
  // The session that replaces the parent's has another reason than a child's that starts meanwhile.
  if (shared.rolecallParent === "running" || (shared.rolecallParent && reason === "startup"))
    return undefined;
  shared.rolecallParent = "running";
  process.env[parentVariable] = String(process.pid);
  return (ending) => {
    shared.rolecallParent = ending === "quit" ? undefined : "replaced";
  };
}
