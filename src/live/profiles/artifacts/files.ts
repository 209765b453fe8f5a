import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PlantedFile } from "../../../../spec/generated/case-file.ts";
import { isFolder } from "../../../base/files/paths.ts";
import { putScratchFile } from "../../../base/files/write-file.ts";
import { NotObservable } from "../../../rig/target.ts";
import type { CaseRun } from "../case-run.ts";
import { contentOf, sha256 } from "../seen-file.ts";
import { shortened } from "./edits.ts";

/** In one step, because a live host polls while a case plants its files. */
export function plant(run: CaseRun, path: string, content: string | Buffer): void {
  putScratchFile(path, content);
  run.show(path, shortened(content.toString()));
}

export function damage(run: CaseRun, path: string, { text, hex, as }: Omit<PlantedFile, "path">): void {
  if (!as) {
    plant(run, path, hex === undefined ? (text ?? "") : Buffer.from(hex, "hex"));
    return;
  }
  if (process.platform === "win32" && as === "pipe")
    throw new NotObservable("The case needs a named pipe among files, and Windows has none. Run it in WSL.");
  run.show(path, `(${as})`);
  if (as === "link") {
    const outside = join(run.target.scratch.workspace, randomUUID());
    if (text === undefined) renameSync(path, outside);
    else writeFileSync(outside, text);
    rmSync(path, { force: true });
    run.target.scratch.link(path, outside, isFolder(outside) ? "junction" : "file");
    return;
  }
  rmSync(path, { recursive: true, force: true });
  mkdirSync(as === "folder" ? path : dirname(path), { recursive: true });
  if (as === "pipe") execFileSync("mkfifo", [path]);
}

/** Differs whenever the bytes or the kind of file do. */
export function fingerprintOf(path: string): string {
  const content = contentOf(path);
  return content ? sha256(content) : String(lstatSync(path, { throwIfNoEntry: false })?.mode);
}
