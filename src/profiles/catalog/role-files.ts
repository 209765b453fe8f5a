import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { GivenRole } from "../../../spec/generated/case-file.ts";
import { type CaseRun, NotApplicable } from "../case-run.ts";
import { roleFileContent, shownContent } from "./role-text.ts";

export function withFault<Given extends { fault?: object }>({
  fault,
  ...valid
}: Given): Omit<Given, "fault"> {
  return { ...valid, ...fault };
}

export function packOf(role: GivenRole): string | undefined {
  return withFault(role).in?.match(/^pack:(.+)/)?.[1];
}

export function fileNameOf(given: GivenRole): string {
  const role = withFault(given);
  return role.file ?? `${role.name}.md`;
}

function folderOf({ target }: CaseRun, role: GivenRole): string {
  const place = role.in ?? "user";
  const pack = packOf(role);
  if (pack) return join(target.scratch.packs, pack, "roles");
  if (place.startsWith("{")) return target.scratch.expand(place);
  const inLayer = target.locations.filter(({ layer }) => layer === place);
  const location = inLayer.find(({ primary }) => primary) ?? inLayer.at(-1);
  if (!location) throw new NotApplicable(`The host has no ${place} layer.`);
  return target.scratch.expand(location.path);
}

export function writeRole(run: CaseRun, given: GivenRole): void {
  const role = withFault(given);
  const folder = folderOf(run, role);
  const path = join(folder, fileNameOf(role));
  const elsewhere = run.target.scratch.expand("{home}/dotfiles");
  const content = roleFileContent(role, run.target.style);
  const write = (to: string): void => run.write(to, content, shownContent(content, role.saved));
  const link = (from: string, to: string, type: "file" | "junction"): void => {
    mkdirSync(dirname(from), { recursive: true });
    symlinkSync(to, from, type);
    run.input[from] = `(a link to ${to})`;
  };

  if (role.as === undefined) {
    write(path);
  } else if (role.as === "folder") {
    mkdirSync(path, { recursive: true });
    run.input[path] = "(a folder)";
  } else {
    const real = join(elsewhere, fileNameOf(role));
    if (role.as !== "dangling-link") write(real);
    if (role.as === "linked-folder") link(folder, elsewhere, "junction");
    else link(path, real, "file");
  }
}

export function removeRole(run: CaseRun, role: GivenRole): void {
  const path = join(folderOf(run, role), fileNameOf(role));
  rmSync(path);
  run.input[path] = "(deleted)";
}
