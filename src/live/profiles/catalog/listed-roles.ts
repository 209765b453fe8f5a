// The catalog as a listing shows it, for an adapter or a host that cannot be launched.
import type { ExpectedRole } from "../../../../spec/generated/case-file.ts";
import type { HostDiagnostic, ListedRole, Listing } from "../../../../spec/generated/operations.ts";
import { allOf, fails, holds, holdsIf, type Judgement, toolFaults, unknown } from "../judgement.ts";
import { namesOrNone, sameSet } from "../wording.ts";

const textFields = ["description", "source", "pack", "packVersion", "prompt"] as const;

export function judgeListed(listing: Listing, expected: ExpectedRole): Judgement {
  const [role, ...namesakes] = listing.roles.filter(({ name }) => name === expected.name);
  if (!role) return fails(`"${expected.name}" is not listed.`, [`${expected.name} *`]);
  if (namesakes.length > 0)
    return fails(`"${expected.name}" is listed ${namesakes.length + 1} times.`, [`${expected.name} *`]);
  return allOf([
    judgeTools(role, expected.tools),
    ...textFields.map((field) => judgeText(role, field, expected[field])),
  ]);
}

function judgeWithout({ roles }: Listing, name: string, withheld: string[]): Judgement {
  return allOf(
    roles
      .filter((role) => role.name === name)
      .map(({ tools }) => {
        if (tools === undefined) return unknown("The host's listing does not show tools.");
        if (tools === null) return fails(`"${name}" is listed with no tool limit.`, [`${name} gains *`]);
        const granted = withheld.filter((tool) => tools.includes(tool));
        return holdsIf(
          granted.length === 0,
          `"${name}" is listed with ${granted.join(" and ")}, which its file does not allow.`,
          toolFaults(name, granted),
        );
      }),
  );
}

function judgeTools({ name, tools }: ListedRole, expected: string[] | null | undefined): Judgement {
  if (expected === undefined) return holds;
  if (tools === undefined) return unknown("The host's listing does not show tools.");
  const isSame = tools === null || expected === null ? tools === expected : sameSet(tools, expected);
  const describe = (limit: string[] | null): string =>
    limit === null ? "no tool limit" : namesOrNone(limit.map((tool) => JSON.stringify(tool)));
  const faults =
    tools && expected ? toolFaults(name, tools, expected) : [`${name} ${tools ? "lacks" : "gains"} *`];
  return holdsIf(
    isSame,
    `"${name}" is listed with ${describe(tools)}; expected ${describe(expected)}.`,
    faults,
  );
}

function judgeText(
  role: ListedRole,
  field: (typeof textFields)[number],
  expected: string | null | undefined,
): Judgement {
  const observed = role[field];
  if (expected === undefined) return holds;
  if (observed === undefined) return unknown(`The host's listing does not show a role's ${field}.`);
  const squeezed = (text: string | null): string | undefined => text?.replace(/\s+/g, " ").trim();
  return holdsIf(
    squeezed(observed) === squeezed(expected),
    `"${role.name}" is listed with the ${field} ${JSON.stringify(observed)}; expected ${JSON.stringify(expected)}.`,
    [`${role.name} has another ${field}`],
  );
}

export function judgeListedOnce(listing: Listing | undefined, name: string): Judgement {
  const times = listing?.roles.filter((role) => role.name === name).length ?? 0;
  return holdsIf(times <= 1, `"${name}" is listed ${times} times.`);
}

/** What a listing or a launch shows of one role. The catalog's judges are written over this. */
export interface RoleView {
  /** It is there, and as expected. */
  is(expected: ExpectedRole): Judgement;
  isAbsent(name: string): Judgement;
  isOnce(name: string): Judgement;
  /** It has none of `withheld`, and where `allowed` is given, no other tool either. */
  lacks(name: string, withheld: string[], allowed?: string[]): Judgement;
  isAsListed(name: string): Judgement;
  /** All that a user could learn the cause of a refusal from. */
  complaints(): HostDiagnostic[];
  /** Those that are known to be complaints about a role file. */
  diagnostics(): HostDiagnostic[];
}

export const listedRoles = (listing: Listing): RoleView => ({
  is: (expected) => judgeListed(listing, expected),
  isAbsent: (name) =>
    holdsIf(!listing.roles.some((role) => role.name === name), `"${name}" is listed.`, [`${name} is there`]),
  isOnce: (name) => judgeListedOnce(listing, name),
  lacks: (name, withheld) => judgeWithout(listing, name, withheld),
  isAsListed: () => unknown("No role could be launched, to compare it with the listing."),
  complaints: () => listing.diagnostics,
  diagnostics: () => listing.diagnostics,
});
