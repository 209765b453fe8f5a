import { piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { allOf, anyOf, failsWith, holdsIf, inTurn } from "../judgement.ts";
import type { Judges, Seen } from "../seen.ts";
import { judgeDiagnostic, judgeExplained } from "./judge-diagnostic.ts";
import { launchedRoles } from "./launched-roles.ts";
import { listedRoles, type RoleView } from "./listed-roles.ts";
import { fileNameOf } from "./role-files.ts";

/** A launch decides where one can be made. */
const viewOf = (seen: Seen): RoleView =>
  seen.setting.isByLaunch ? launchedRoles(seen) : listedRoles(seen.latest("list"));

const diagnostic: Judges["diagnostic"] = (seen, cause) => judgeDiagnostic(viewOf(seen).complaints(), cause);

const refused: Judges["refused"] = (seen, { name, ...cause }) => {
  const faulty = seen.setting.given.roles?.find(({ fault }) => fault) ?? { name };
  return allOf([viewOf(seen).isAbsent(name), diagnostic(seen, { file: fileNameOf(faulty), ...cause })]);
};

export const roleJudges = {
  listed: (seen, roles) => inTurn(seen, roles, viewOf(seen).is),
  absent: (seen, names) => inTurn(seen, names, viewOf(seen).isAbsent),
  atMostOnce: (seen, names) => inTurn(seen, names, viewOf(seen).isOnce),
  listingAgrees: (seen, names) => inTurn(seen, names, viewOf(seen).isAsListed),
  noRoles(seen) {
    const names = seen.latest("list").roles.map(({ name }) => name);
    return holdsIf(names.length === 0, `With no role file anywhere, it lists ${names.join(", ")}.`);
  },
  refused,
  listedOrRefused(seen, role) {
    const view = viewOf(seen);
    const isThere = view.isAbsent(role.name).verdict === "fails";
    return isThere ? view.is(role) : anyOf([view.is(role), refused(seen, { name: role.name })]);
  },
  withholds: (seen, { name, tools }) => viewOf(seen).lacks(name, tools),
  limitedTo: (seen, { name, tools }) =>
    viewOf(seen).lacks(
      name,
      piTools.filter((tool) => !tools.includes(tool)),
      tools,
    ),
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
    failsWith(
      viewOf(seen)
        .diagnostics()
        .map(({ message }) => `The host complains: ${message}`),
    ),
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
