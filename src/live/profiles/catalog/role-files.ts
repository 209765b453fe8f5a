import { createHash } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Given, GivenRole } from "../../../../spec/generated/case-file.ts";
import type { Trace } from "../../../../spec/generated/trace.ts";
import { type Input, NotApplicable } from "../../../rig/target.ts";
import { roleFileContent, shownContent, usualPrompt } from "../../host/role-text.ts";
import type { CaseRun } from "../case-run.ts";
import { openingOf, type RoleFile, withFault } from "../role-file.ts";
import type { Setting } from "../seen.ts";
import { Packs } from "./packs.ts";

export function packOf(role: GivenRole): string | undefined {
  return withFault(role).in?.match(/^pack:(.+)/)?.[1];
}

export function fileNameOf(given: GivenRole): string {
  const role = withFault(given);
  return role.file ?? `${role.name}.md`;
}

/** Differs from case to case, and is the same on every run. */
const setOf = (given: Given): string =>
  createHash("sha1").update(JSON.stringify(given)).digest("hex").slice(0, 4);

/** Whether a child came from a file of an earlier case, which the host still had in mind. */
export function isFromEarlierCase({ events, setting }: Trace): boolean {
  const own = setOf((setting as Setting).given);
  const sent = events.flatMap((event) => (event.kind === "request" ? event.messages : []));
  return sent.some(({ text }) => text.match(/(?<=You are file \d+ of set )\w+/g)?.some((set) => set !== own));
}

/** The role files of one case. */
export class RoleFiles {
  readonly all: RoleFile[] = [];
  /** Whether they have changed since the host last looked. */
  haveChanged = true;
  private readonly run: CaseRun;

  constructor(run: CaseRun) {
    this.run = run;
  }

  /** What the next launch must know. The host has then seen the files. */
  contextOfLaunch(): Omit<Input<"launch">, "role"> {
    const refresh = this.haveChanged;
    this.haveChanged = false;
    return {
      packs: this.run.state(Packs).listeners(),
      refresh,
      project: this.all.some(({ layer }) => layer === "project"),
      prompts: [usualPrompt, ...this.all.map(openingOf)].filter(Boolean),
    };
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
      valid.prompt ??
      (isMarked
        ? `${usualPrompt} You are file ${this.all.length + 1} of set ${setOf(run.given)}.`
        : usualPrompt);
    const tools = valid.tools?.map((tool) => (tool === "{launch}" ? (live?.launchTool ?? tool) : tool));
    const role = { ...valid, prompt, tools };
    const isPlain =
      !given.fault && !given.lines && given.text === undefined && !given.saved && !given.omit && !given.file;
    const file = { ...role, path, layer, isPlain } as const;
    const spellsLimit =
      /tools["']? ?:/i.test(`${valid.lines} ${valid.text}`) ||
      valid.tools?.some((tool) => tool.includes("*"));
    if (style.otherLimit && spellsLimit && !run.uses.includes("otherLimit"))
      throw new NotApplicable(
        `The host has no list of allowed tools. It limits a role by ${style.otherLimit.line}.`,
      );
    this.all.push(file);
    run.record("role", {}, file);
    this.haveChanged = true;

    const elsewhere = scratch.expand("{home}/dotfiles");
    const content = roleFileContent(role, style);
    const write = (to: string): void => run.write(to, content, shownContent(content, role.saved));
    const link = (from: string, to: string, type: "file" | "junction"): void => {
      // A host may have made the folder already.
      rmSync(from, { recursive: true, force: true });
      scratch.link(from, to, type);
      run.show(from, `(a link to ${to})`);
    };
    if (role.as === undefined) {
      write(path);
    } else if (role.as === "folder") {
      mkdirSync(path, { recursive: true });
      run.show(path, "(a folder)");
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
    this.run.show(path, "(deleted)");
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
