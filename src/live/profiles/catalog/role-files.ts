import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { GivenRole } from "../../../../spec/generated/case-file.ts";
import { NotApplicable } from "../../../rig/target.ts";
import { roleFileContent, shownContent, usualPrompt } from "../../host/role-text.ts";
import type { CaseRun } from "../case-run.ts";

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

export interface RoleFile extends GivenRole {
  path: string;
  layer: "user" | "project" | "pack";
  /** Its body, by which a child is known to have come from it. */
  prompt: string;
}

/** The role files of one case. */
export class RoleFiles {
  /** Those that were deleted too: a child of one shows a stale host. */
  readonly all: RoleFile[] = [];
  /** Whether they have changed since the host last looked. */
  haveChanged = true;
  private readonly run: CaseRun;

  constructor(run: CaseRun) {
    this.run = run;
  }

  get reachIntoProject(): boolean {
    return this.all.some(({ layer }) => layer === "project");
  }

  /** The file that should answer to a name. */
  named(name: string): RoleFile | undefined {
    const own = this.all.filter((file) => file.name === name);
    return own.findLast(({ layer }) => layer === "project") ?? own.at(-1);
  }

  /** The files whose bodies a child got. One body may be part of another. */
  foundIn(text: string): RoleFile[] {
    const opening = ({ prompt }: RoleFile): string => prompt.split(/\n|\{line/)[0] ?? "";
    const found = this.all.filter((file) => text.includes(opening(file)));
    return found.filter(
      (file) =>
        !found.some(
          (other) => opening(other).length > opening(file).length && opening(other).includes(opening(file)),
        ),
    );
  }

  write(given: GivenRole): void {
    const { run } = this;
    const { scratch, style, live } = run.target;
    const valid = withFault(given);
    const folder = this.folderOf(valid);
    const path = join(folder, fileNameOf(valid));
    const layer = packOf(valid) ? "pack" : folder.startsWith(scratch.cwd) ? "project" : "user";
    const isMarked = live !== undefined && valid.text === undefined;
    const prompt =
      valid.prompt ?? (isMarked ? `${usualPrompt} You are file ${this.all.length + 1}.` : usualPrompt);
    const tools = valid.tools?.map((tool) => (tool === "{launch}" ? (live?.launchTool ?? tool) : tool));
    const role = { ...valid, prompt, tools };
    this.all.push({ ...role, path, layer });
    this.haveChanged = true;

    const elsewhere = scratch.expand("{home}/dotfiles");
    const content = roleFileContent(role, style);
    const write = (to: string): void => run.write(to, content, shownContent(content, role.saved));
    const link = (from: string, to: string, type: "file" | "junction"): void => {
      mkdirSync(dirname(from), { recursive: true });
      // A host may have made the folder already.
      rmSync(from, { recursive: true, force: true });
      symlinkSync(to, from, type);
      run.input[from] = `(a link to ${to})`;
    };
    if (role.as === undefined) {
      write(path);
    } else if (role.as === "folder") {
      mkdirSync(path, { recursive: true });
      run.input[path] = "(a folder)";
    } else if (role.as === "file-for-its-folder") {
      rmSync(folder, { recursive: true, force: true });
      write(folder);
    } else {
      const real = join(elsewhere, fileNameOf(role));
      if (role.as !== "dangling-link") write(real);
      if (role.as === "linked-folder") link(folder, elsewhere, "junction");
      else link(path, real, "file");
    }
  }

  remove(role: GivenRole): void {
    const path = join(this.folderOf(role), fileNameOf(role));
    rmSync(path);
    this.run.input[path] = "(deleted)";
    this.haveChanged = true;
  }

  private folderOf(role: GivenRole): string {
    const { scratch, locations } = this.run.target;
    const pack = packOf(role);
    if (pack) return join(scratch.packs, pack, "roles");
    const isProjectOnly =
      locations.every(({ layer }) => layer === "project") && !this.run.given.roles?.some((each) => each.in);
    const place = role.in ?? (isProjectOnly ? "project" : "user");
    if (place.startsWith("{")) return scratch.expand(place);
    const inLayer = locations.filter(({ layer }) => layer === place);
    const location = inLayer.find(({ primary }) => primary) ?? inLayer.at(-1);
    if (!location) throw new NotApplicable(`No folder of the ${place} layer is known for this host.`);
    return scratch.expand(location.path);
  }
}
