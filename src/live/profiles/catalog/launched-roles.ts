// The catalog as launches show it. A listing is the host's word about itself, and only adds to this.
import { basename } from "node:path";
import type { Expectation, ExpectedRole } from "../../../../spec/generated/case-file.ts";
import type { Launch, Listing } from "../../../../spec/generated/operations.ts";
import { piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { TargetFailure } from "../../../rig/target.ts";
import type { CaseRun, Judges } from "../case-run.ts";
import {
  allOf,
  anyOf,
  fails,
  holds,
  holdsIf,
  inTurn,
  type Judgement,
  toolFaults,
  unknown,
} from "../judgement.ts";
import { namesOrNone, quotedOrNothing, sameSet } from "../wording.ts";
import { judgeDiagnostic } from "./judge-diagnostic.ts";
import { judgeListed } from "./judge-role.ts";
import { Packs } from "./packs.ts";
import { fileNameOf, type RoleFile, RoleFiles } from "./role-files.ts";

export const isByLaunch = ({ target, requirement }: CaseRun): boolean =>
  requirement?.profile === "catalog" && target.live?.launches === true;

/** The launches of one case. One launch of a role answers every check, until the files change. */
export class Launches {
  listing?: Listing;
  private readonly run: CaseRun;
  private readonly files: RoleFiles;
  private readonly made = new Map<string, Launch>();

  constructor(run: CaseRun) {
    this.run = run;
    this.files = run.state(RoleFiles);
  }

  async list(): Promise<void> {
    const { run, files } = this;
    const kind = run.target.live?.listing;
    this.made.clear();
    this.listing = undefined;
    if (kind === "none" || (kind === "approximate" && run.requirement?.level === "MUST")) return;
    try {
      this.listing = await run.perform("list", { packs: run.state(Packs).listeners(), refresh: true });
    } catch (error) {
      if (kind === "exact" || !(error instanceof TargetFailure) || error.failure !== "bad-reply") throw error;
    }
    files.haveChanged = false;
  }

  async launch(role: string, parentOnlyModel?: string): Promise<Launch> {
    const { run, files } = this;
    const context = {
      packs: run.state(Packs).listeners(),
      refresh: files.haveChanged,
      project: files.reachIntoProject,
    };
    const launch = await run.perform("launch", { role, parentOnlyModel, ...context });
    files.haveChanged = false;
    this.made.set(role, launch);
    return launch;
  }

  /** With the files that its child came from: none, where the host ran a child of its own in the role's place. */
  async of(role: string): Promise<Launch & { from: RoleFile[] }> {
    const launch = this.made.get(role) ?? (await this.launch(role));
    this.run.observed.launch = launch;
    return { ...launch, from: this.files.foundIn(launch.child?.prompt ?? "") };
  }

  /** All that a user could learn a cause from, once the faulty role has been asked for. */
  async complaints(): Promise<Listing> {
    const faulty = this.run.given.roles?.find(({ fault }) => fault);
    if (faulty) await this.of(faulty.fault?.name ?? faulty.name);
    const refusals = [...this.made.values()].filter(({ child }) => !child).map(({ said }) => said);
    const messages = [...(this.run.target.live?.notices ?? []), ...refusals].map((message) => ({ message }));
    return { roles: [], diagnostics: [...(this.listing?.diagnostics ?? []), ...messages] };
  }
}

async function judgeRuns(
  run: CaseRun,
  { name, tools, source, description }: ExpectedRole,
): Promise<Judgement> {
  const launches = run.state(Launches);
  const { child, from, said } = await launches.of(name);
  const [file] = from;
  if (!child)
    return fails(`"${name}" does not launch. The host said ${quotedOrNothing(said)}.`, [`${name} *`]);
  const wrongTools = tools ? toolFaults(name, child.tools, tools) : [];
  if (!file)
    return fails(`"${name}" launches a child that lacks the role's prompt.`, [`${name} *`, ...wrongTools]);
  const described = run.state(RoleFiles).all.find((each) => description && each.description === description);
  const listed = launches.listing?.roles.find((role) => role.name === name);
  // A child is not told its description, so only a listing shows how an odd spelling of one was read.
  const isSpelling = typeof description === "string" && /^description:/m.test(file.lines ?? "");
  return allOf([
    holdsIf(from.length === 1, `"${name}" launches with the prompts of ${from.length} files.`, [
      `${name} has several prompts`,
    ]),
    holdsIf(
      !source || file.layer === source,
      `"${name}" launches the ${file.layer} role, not the ${source} one.`,
      [`${name} comes from another layer`],
    ),
    holdsIf(
      !described || described === file,
      `"${name}" launches the ${file.layer} role, not the ${described?.layer} one.`,
      [`${name} comes from another layer`],
    ),
    holdsIf(
      tools === undefined || (tools === null ? child.tools.includes("read") : sameSet(child.tools, tools)),
      `The child of "${name}" was offered ${namesOrNone(child.tools)}; expected ${tools ? namesOrNone(tools) : "the usual tools"}.`,
      tools ? wrongTools : [`${name} lacks read`],
    ),
    listed?.description !== undefined && launches.listing
      ? judgeListed({ ...launches.listing, roles: [listed] }, { name, description })
      : isSpelling
        ? unknown("The host shows a role's description nowhere that rolecall knows of.")
        : holds,
  ]);
}

async function judgeAbsent(run: CaseRun, name: string): Promise<Judgement> {
  return holdsIf((await run.state(Launches).of(name)).from.length === 0, `"${name}" launches.`, [
    `${name} is there`,
  ]);
}

async function diagnostic(run: CaseRun, cause: Required<Expectation>["diagnostic"]): Promise<Judgement> {
  const complaints = await run.state(Launches).complaints();
  return judgeDiagnostic(complaints, cause, (text) => run.target.scratch.abbreviate(text));
}

async function refused(
  run: CaseRun,
  { name, ...cause }: Required<Expectation>["refused"],
): Promise<Judgement> {
  const faulty = run.given.roles?.find(({ fault }) => fault) ?? { name };
  return allOf([await judgeAbsent(run, name), await diagnostic(run, { file: fileNameOf(faulty), ...cause })]);
}

async function judgeWithout(
  run: CaseRun,
  name: string,
  isWithheld: (tool: string) => boolean,
): Promise<Judgement> {
  const { child, from } = await run.state(Launches).of(name);
  const extra = child?.tools.filter(isWithheld) ?? [];
  const wanted = run.state(RoleFiles).named(name);
  const why =
    from.length === 0
      ? " The role's prompt did not reach it either."
      : wanted && !from.includes(wanted)
        ? " The host passed the file over, and launched the role below it."
        : "";
  return holdsIf(
    extra.length === 0,
    `The child of "${name}" was offered ${extra.join(", ")}, which its file does not allow.${why}`,
    toolFaults(name, extra),
  );
}

export const launchedRoleJudges = {
  listed: (run, roles) => inTurn(run, roles, (role) => judgeRuns(run, role)),
  absent: (run, names) => inTurn(run, names, (name) => judgeAbsent(run, name)),
  atMostOnce: (run, names) =>
    inTurn(run, names, async (name) => {
      const launches = run.state(Launches);
      const { from, children = 1 } = await launches.of(name);
      const times = launches.listing?.roles.filter((role) => role.name === name).length ?? 0;
      return allOf([
        holdsIf(children <= 1, `One launch of "${name}" starts ${children} children.`),
        holdsIf(from.length <= 1, `"${name}" launches with the prompts of ${from.length} files.`),
        holdsIf(times <= 1, `"${name}" is listed ${times} times.`),
      ]);
    }),
  refused,
  async listedOrRefused(run, role) {
    const asLaunched = await judgeRuns(run, role);
    if (asLaunched.verdict !== "fails") return asLaunched;
    const { from } = await run.state(Launches).of(role.name);
    return from.length > 0 ? asLaunched : anyOf([asLaunched, await refused(run, { name: role.name })]);
  },
  withholds: (run, { name, tools }) => judgeWithout(run, name, (tool) => tools.includes(tool)),
  limitedTo: (run, { name, tools }) => judgeWithout(run, name, (tool) => !tools.includes(tool)),
  diagnostic,
  noDiagnostics(run) {
    const [complaint] = run.state(Launches).listing?.diagnostics ?? [];
    return holdsIf(
      !complaint || run.target.live?.listing !== "exact",
      `The host complains: ${complaint?.message}`,
    );
  },
  listingAgrees: (run, names) =>
    inTurn(run, names, async (name) => {
      const launches = run.state(Launches);
      if (!launches.listing) return unknown("The host has no listing that rolecall knows of.");
      const { child, from } = await launches.of(name);
      const listed = launches.listing.roles.find((role) => role.name === name);
      if (!listed) return holdsIf(from.length === 0, `"${name}" launches, but is not listed.`, [`${name} *`]);
      if (!child) {
        // A host may look further only at the launch, and refuse there. It may not then know the role by another name.
        const stem = basename(run.state(RoleFiles).named(name)?.path ?? name, ".md");
        return holdsIf(
          stem === name || (await launches.of(stem)).from.length === 0,
          `"${name}" is listed, but launches only as "${stem}", the name of its file.`,
        );
      }
      const shown = listed.tools?.filter((tool) => piTools.includes(tool));
      const offered = child.tools.filter((tool) => piTools.includes(tool));
      // A role without a limit gets whatever the host's default is.
      return holdsIf(
        !shown?.length || sameSet(shown, offered),
        `"${name}" is listed with ${namesOrNone(shown ?? [])}, but its child was offered ${namesOrNone(child.tools)}.`,
        toolFaults(name, offered, shown),
      );
    }),
} satisfies Partial<Judges>;
