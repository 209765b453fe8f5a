// What a host runs into that is the fault of this machine, or of the scratch folder. Each is a sentence with the next step.
import { ChildProcess } from "node:child_process";
import { type EventEmitter, errorMonitor } from "node:events";
import { existsSync } from "node:fs";
import { Server } from "node:net";
import { basename } from "node:path";
import { isObject } from "../../base/json.ts";

const maxSocketBytes = process.platform === "linux" ? 107 : 103;

export function socketProblem(path: string): string | undefined {
  const bytes = Buffer.byteLength(path);
  if (process.platform === "win32" || bytes <= maxSocketBytes) return undefined;
  return `A socket in the scratch folder needs a path of ${bytes} bytes, and this system allows ${maxSocketBytes}. Set TMPDIR to a shorter folder, such as /tmp.`;
}

export function watchForLacks(scratchRoot: string, note: (sentence: string) => void): void {
  const spawner = ChildProcess.prototype as ChildProcess & { spawn(options: { cwd?: string }): unknown };
  const { spawn } = spawner;
  spawner.spawn = function (this: ChildProcess, options) {
    const result = spawn.call(this, options);
    const shell = basename(this.spawnfile, ".exe");
    // A folder that is missing gives the same error as a program.
    if (this.pid || !/^(ba|z)?sh$/.test(shell) || !existsSync(options.cwd || ".")) return result;
    const cure =
      process.platform === "win32"
        ? "Run rolecall in Git Bash, or in WSL."
        : `Install ${shell}, and run this again.`;
    (this as EventEmitter).once(errorMonitor, ({ code }: NodeJS.ErrnoException) => {
      if (code === "ENOENT")
        note(`The host starts the shell ${this.spawnfile}, which was not found. ${cure}`);
    });
    return result;
  };

  Server.prototype.listen = new Proxy(Server.prototype.listen, {
    apply(listen, server, args) {
      const path = isObject(args[0]) ? args[0].path : args[0];
      const problem = typeof path === "string" && path.startsWith(scratchRoot) && socketProblem(path);
      if (problem) note(problem);
      return Reflect.apply(listen, server, args);
    },
  });
}
