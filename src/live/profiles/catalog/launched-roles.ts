// The catalog as launches show it. A listing is the host's word about itself, and only adds to this.
import { basename } from "node:path";
import type { ExpectedRole } from "../../../../spec/generated/case-file.ts";
import type { HostDiagnostic, Launch, ListedRole, Listing } from "../../../../spec/generated/operations.ts";
import { piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { judgeLimit } from "../judge-limit.ts";
import {
  allOf,
  fails,
  holds,
  holdsIf,
  type Judgement,
  restingOn,
  toolFaults,
  unknown,
} from "../judgement.ts";
import { foundIn, named, type RoleFile } from "../role-file.ts";
import type { Seen } from "../seen.ts";
import { namesOrNone, quotedOrNothing, sameSet } from "../wording.ts";
import { judgeListed, judgeListedOnce, type RoleView } from "./listed-roles.ts";

/** Those that were deleted too: a child of one shows a stale host. */
export const filesIn = (seen: Seen): RoleFile[] => seen.all("role").map(({ output }) => output);

/** One launch of a role answers every check, until the roles are listed again. */
const current = (seen: Seen): Seen => seen.since((step) => "list" in step || "listAgain" in step);

const listingIn = (seen: Seen): Listing | undefined => current(seen).observations.list;

/** `from` are the files that its child came from: none, where the host ran a child of its own in the role's place. */
function ofLaunch(
  seen: Seen,
  role: string,
  judge: (launch: Launch, from: RoleFile[]) => Judgement,
): Judgement {
  const launch = current(seen).need("launch", { role });
  return restingOn({ launch }, judge(launch, foundIn(filesIn(seen), launch.child?.prompt ?? "")));
}

/** A refusal keeps a limit only where the file gives the host some reason to refuse it. */
export function judgeRefusal(seen: Seen, role: string, said: string): Judgement {
  return named(filesIn(seen), role)?.isPlain
    ? unknown(
        `"${role}" did not launch, so nothing was shown of its limit. The host said ${quotedOrNothing(said)}.`,
      )
    : holds;
}

function judgeRuns(seen: Seen, { name, tools, source, description }: ExpectedRole): Judgement {
  return ofLaunch(seen, name, ({ child, said }, from) => {
    if (!child)
      return fails(`"${name}" does not launch. The host said ${quotedOrNothing(said)}.`, [`${name} *`]);
    const [file] = from;
    if (!file)
      return fails(`"${name}" launches a child that lacks the role's prompt.`, [
        `${name} *`,
        ...(tools ? toolFaults(name, child.tools, tools) : []),
      ]);
    const described = filesIn(seen).find((each) => description && each.description === description);
    const offered = `The child of "${name}" was offered ${namesOrNone(child.tools)}; expected`;
    return allOf([
      holdsIf(from.length === 1, `"${name}" launches with the prompts of ${from.length} files.`, [
        `${name} has several prompts`,
      ]),
      ...[source, described?.layer].map((layer) =>
        holdsIf(
          !layer || file.layer === layer,
          `"${name}" launches the ${file.layer} role, not the ${layer} one.`,
          [`${name} comes from another layer`],
        ),
      ),
      tools
        ? judgeLimit(seen, {
            offered: child.tools,
            allowed: tools,
            // A host may give less than a role asks for.
            isExact: seen.level !== "MUST",
            who: name,
            says: () => `${offered} ${namesOrNone(tools)}.`,
          })
        : holdsIf(tools === undefined || child.tools.includes("read"), `${offered} the usual tools.`, [
            `${name} lacks read`,
          ]),
      judgeDescription(seen, file, description),
    ]);
  });
}

/** A child is not told its description, so only a listing shows how an odd spelling of one was read. */
function judgeDescription(
  seen: Seen,
  { name, lines = "" }: RoleFile,
  description?: string | null,
): Judgement {
  const listed = listingIn(seen)?.roles.find((role) => role.name === name);
  const isSpelling = typeof description === "string" && /^description:/m.test(lines);
  const unseen = isSpelling
    ? unknown("The host shows a role's description nowhere that rolecall knows of.")
    : holds;
  if (listed?.description === undefined) return unseen;
  if (seen.setting.listing !== "prose")
    return judgeListed({ roles: [listed], diagnostics: [] }, { name, description });
  return isSpelling ? (judgeProse(listed, description) ?? unseen) : holds;
}

/** Undefined where the text after the role's name has nothing of its description. */
function judgeProse({ name, description }: ListedRole, expected: string): Judgement | undefined {
  const shown = (description ?? "").replace(/\s+/g, " ");
  if (!shown.includes(expected.split(" ", 2).join(" "))) return undefined;
  return holdsIf(
    shown.includes(expected),
    `"${name}" is shown as ${JSON.stringify(shown.slice(0, 80))}; expected the description ${JSON.stringify(expected)}.`,
    [`${name} has another description`],
  );
}

/** The faulty role is asked for first, since a host may complain only then. */
function complaintsIn(seen: Seen): HostDiagnostic[] {
  const faulty = seen.setting.given.roles?.find(({ fault }) => fault);
  if (faulty) current(seen).need("launch", { role: faulty.fault?.name ?? faulty.name });
  const refusals = current(seen)
    .all("launch")
    .flatMap(({ output }) => (output.child ? [] : output.said));
  const messages = [...seen.notices, ...refusals].map((message) => ({ message }));
  return [...(listingIn(seen)?.diagnostics ?? []), ...messages];
}

function judgeWithout(seen: Seen, name: string, withheld: string[], allowed?: string[]): Judgement {
  return ofLaunch(seen, name, ({ child, said }, from) => {
    if (!child) return judgeRefusal(seen, name, said);
    const wanted = named(filesIn(seen), name);
    const why =
      from.length === 0
        ? " The role's prompt did not reach it either."
        : wanted && !from.includes(wanted)
          ? " The host passed the file over, and launched the role below it."
          : "";
    return judgeLimit(seen, {
      offered: child.tools,
      allowed: allowed ?? child.tools.filter((tool) => !withheld.includes(tool)),
      who: name,
      says: (extra) =>
        `The child of "${name}" was offered ${extra.join(", ")}, which its file does not allow.${why}`,
    });
  });
}

function judgeAgreement(seen: Seen, name: string): Judgement {
  const listing = listingIn(seen);
  if (!listing) return unknown("The host has no listing that rolecall knows of.");
  const listed = listing.roles.find((role) => role.name === name);
  return ofLaunch(seen, name, ({ child }, from) => {
    if (!listed) return holdsIf(from.length === 0, `"${name}" launches, but is not listed.`, [`${name} *`]);
    if (!child) {
      // A host may look further only at the launch, and refuse there. It may not then know the role by another name.
      const stem = basename(named(filesIn(seen), name)?.path ?? name, ".md");
      const message = `"${name}" is listed, but launches only as "${stem}", the name of its file.`;
      return stem === name ? holds : ofLaunch(seen, stem, (_, files) => holdsIf(files.length === 0, message));
    }
    if (seen.setting.listing === "prose" && named(filesIn(seen), name)?.tools)
      return unknown("The host lists its roles in prose, from which rolecall reads no tools.");
    const shown = listed.tools?.filter((tool) => piTools.includes(tool));
    const offered = child.tools.filter((tool) => piTools.includes(tool));
    // A role without a limit gets whatever the host's default is.
    return holdsIf(
      !shown?.length || sameSet(shown, offered),
      `"${name}" is listed with ${namesOrNone(shown ?? [])}, but its child was offered ${namesOrNone(child.tools)}.`,
      toolFaults(name, offered, shown),
    );
  });
}

export const launchedRoles = (seen: Seen): RoleView => ({
  is: (expected) => judgeRuns(seen, expected),
  isAbsent: (name) =>
    ofLaunch(seen, name, (_, from) =>
      holdsIf(from.length === 0, `"${name}" launches.`, [`${name} is there`]),
    ),
  isOnce: (name) =>
    ofLaunch(seen, name, ({ children = 1 }, from) =>
      allOf([
        holdsIf(children <= 1, `One launch of "${name}" starts ${children} children.`),
        holdsIf(from.length <= 1, `"${name}" launches with the prompts of ${from.length} files.`),
        judgeListedOnce(listingIn(seen), name),
      ]),
    ),
  lacks: (name, withheld, allowed) => judgeWithout(seen, name, withheld, allowed),
  isAsListed: (name) => judgeAgreement(seen, name),
  complaints: () => complaintsIn(seen),
  diagnostics: () => (seen.setting.listing === "exact" && listingIn(seen)?.diagnostics.slice(0, 1)) || [],
});
