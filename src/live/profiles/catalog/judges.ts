import type { Expectation } from "../../../../spec/generated/case-file.ts";
import { piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { allOf, anyOf, failsWith, holdsIf, type Judgement, unknown } from "../judgement.ts";
import type { Judges, Seen } from "../seen.ts";
import { judgeDiagnostic, judgeExplained } from "./judge-diagnostic.ts";
import { judgeAbsent, judgeListed, judgeWithholds } from "./judge-role.ts";
import { fileNameOf } from "./role-files.ts";

function diagnostic(seen: Seen, cause: Required<Expectation>["diagnostic"]): Judgement {
  return judgeDiagnostic(seen.latest("list"), cause);
}

function refused(seen: Seen, { name, ...cause }: Required<Expectation>["refused"]): Judgement {
  const faulty = seen.setting.given.roles?.find(({ fault }) => fault) ?? { name };
  return allOf([
    judgeAbsent(seen.latest("list"), name),
    diagnostic(seen, { file: fileNameOf(faulty), ...cause }),
  ]);
}

export const roleJudges = {
  listed: (seen, roles) => allOf(roles.map((role) => judgeListed(seen.latest("list"), role))),
  absent: (seen, names) => allOf(names.map((name) => judgeAbsent(seen.latest("list"), name))),
  atMostOnce(seen, names) {
    const times = (name: string): number =>
      seen.latest("list").roles.filter((role) => role.name === name).length;
    return failsWith(
      names.filter((name) => times(name) > 1).map((name) => `"${name}" is listed ${times(name)} times.`),
    );
  },
  noRoles(seen) {
    const names = seen.latest("list").roles.map(({ name }) => name);
    return holdsIf(names.length === 0, `With no role file anywhere, it lists ${names.join(", ")}.`);
  },
  refused,
  listedOrRefused(seen, role) {
    const listing = seen.latest("list");
    const asListed = judgeListed(listing, role);
    return listing.roles.some(({ name }) => name === role.name)
      ? asListed
      : anyOf([asListed, refused(seen, { name: role.name })]);
  },
  withholds: (seen, { name, tools }) => judgeWithholds(seen.latest("list"), name, tools),
  limitedTo: (seen, { name, tools }) =>
    judgeWithholds(
      seen.latest("list"),
      name,
      piTools.filter((tool) => !tools.includes(tool)),
    ),
  listingAgrees: () => unknown("No role could be launched, to compare it with the listing."),
  diagnostic,
  diagnosticsExplain(seen, expected) {
    const listing = seen.latest("list");
    const { length } = listing.diagnostics;
    return allOf([
      ...expected.map((each) => judgeExplained(listing, each)),
      holdsIf(length === expected.length, `There are ${length} diagnostics; expected ${expected.length}.`),
    ]);
  },
  noDiagnostics: (seen) =>
    failsWith(seen.latest("list").diagnostics.map(({ message }) => `The host complains: ${message}`)),
  request(seen, { apiVersion, registerIsQuiet }) {
    const { apiVersions, returned, threw } = seen.latest("requests");
    const others = apiVersions.filter((seen) => apiVersion !== undefined && seen !== apiVersion);
    const values = returned.filter((type) => type !== "undefined");
    return allOf([
      holdsIf(apiVersions.length > 0, "The host emitted no discovery request while it listed."),
      holdsIf(others.length === 0, `A request had the apiVersion ${JSON.stringify(others[0])}.`),
      holdsIf(!registerIsQuiet || threw.length === 0, `register threw: ${threw[0]}`),
      holdsIf(!registerIsQuiet || values.length === 0, `register returned a value of type ${values[0]}.`),
      holdsIf(!registerIsQuiet || returned.length > 0, "No pack could call register."),
    ]);
  },
} satisfies Partial<Judges>;
