import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const bin = join(repository, "dist/rolecall.js");

/** Inside the folder that own-state.ts removes after the file's tests. */
function newStateFolder() {
  return join(process.env.ROLECALL_STATE_DIR ?? tmpdir(), randomUUID());
}

/** Runs the built command, which remembers nothing of other runs unless `env` says where. `json` parses its standard output. */
export function rolecall(args, { cwd = repository, env = {}, onStart = (_child) => {} } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(process.execPath, [bin, ...args], {
      cwd,
      env: { ...process.env, NO_COLOR: "1", ROLECALL_STATE_DIR: newStateFolder(), ...env },
    });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    child.on("error", reject);
    child.on("close", (code, signal) =>
      resolve({ code, signal, ...output, json: () => JSON.parse(output.stdout) }),
    );
    onStart(child);
  });
}

/** A folder with these files (text, bytes, or an object saved as JSON) that lasts for the current test. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "test folder ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(folder, path), isRaw ? content : JSON.stringify(content));
  }
  return folder;
}
