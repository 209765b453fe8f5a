import type { Expectation } from "../../../../spec/generated/case-file.ts";
import { piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { CaseRun, Judges } from "../case-run.ts";
import { allOf, anyOf, failsWith, holdsIf, type Judgement, unknown } from "../judgement.ts";
import { judgeDiagnostic, judgeExplained } from "./judge-diagnostic.ts";
import { judgeAbsent, judgeListed, judgeWithholds } from "./judge-role.ts";
import { fileNameOf } from "./role-files.ts";

function diagnostic(run: CaseRun, cause: Required<Expectation>["diagnostic"]): Judgement {
  return judgeDiagnostic(run.latest("list"), cause, (text) => run.target.scratch.abbreviate(text));
}

function refused(run: CaseRun, { name, ...cause }: Required<Expectation>["refused"]): Judgement {
  const faulty = run.given.roles?.find(({ fault }) => fault) ?? { name };
  return allOf([
    judgeAbsent(run.latest("list"), name),
    diagnostic(run, { file: fileNameOf(faulty), ...cause }),
  ]);
}

export const roleJudges = {
  listed: (run, roles) => allOf(roles.map((role) => judgeListed(run.latest("list"), role))),
  absent: (run, names) => allOf(names.map((name) => judgeAbsent(run.latest("list"), name))),
  atMostOnce(run, names) {
    const times = (name: string): number =>
      run.latest("list").roles.filter((role) => role.name === name).length;
    return failsWith(
      names.filter((name) => times(name) > 1).map((name) => `"${name}" is listed ${times(name)} times.`),
    );
  },
  noRoles(run) {
    const names = run.latest("list").roles.map(({ name }) => name);
    return holdsIf(names.length === 0, `With no role file anywhere, it lists ${names.join(", ")}.`);
  },
  refused,
  listedOrRefused(run, role) {
    const listing = run.latest("list");
    const asListed = judgeListed(listing, role);
    return listing.roles.some(({ name }) => name === role.name)
      ? asListed
      : anyOf([asListed, refused(run, { name: role.name })]);
  },
  withholds: (run, { name, tools }) => judgeWithholds(run.latest("list"), name, tools),
  limitedTo: (run, { name, tools }) =>
    judgeWithholds(
      run.latest("list"),
      name,
      piTools.filter((tool) => !tools.includes(tool)),
    ),
  listingAgrees: () => unknown("No role could be launched, to compare it with the listing."),
  diagnostic,
  diagnosticsExplain(run, expected) {
    const listing = run.latest("list");
    const { length } = listing.diagnostics;
    return allOf([
      ...expected.map((each) => judgeExplained(listing, each, (text) => run.target.scratch.abbreviate(text))),
      holdsIf(length === expected.length, `There are ${length} diagnostics; expected ${expected.length}.`),
    ]);
  },
  noDiagnostics: (run) =>
    failsWith(run.latest("list").diagnostics.map(({ message }) => `The host complains: ${message}`)),
  request(run, { apiVersion, registerIsQuiet }) {
    const { apiVersions, returned, threw } = run.latest("requests");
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
