import { expect, test } from "vitest";
import { knownCombinations } from "../../spec/generated/combinations.ts";
import { describedHosts } from "../../spec/generated/hosts.ts";
import { requirements } from "../../spec/generated/requirements.ts";
import { originatingReleases } from "../../spec/profiles/names.ts";
import { descriptionProblems } from "../../src/base/descriptions/read-description.ts";
import {
  readRevision,
  revisionNames,
  revisionOf,
  vanishedIds,
} from "../../src/live/runner/cases/revisions.ts";
import { loadEveryCase, loadSuite } from "../../src/live/runner/cases/suite.ts";
import { topics } from "../../src/live/runner/random/run-topics.ts";

const cases = ["host", "pack", "combination"].flatMap(loadSuite);
const repeated = (values) => values.filter((value, index) => values.indexOf(value) !== index);

test("every requirement has an authored case", () => {
  expect(
    requirements.filter((requirement) => !cases.some((each) => each.requirement === requirement)),
  ).toEqual([]);
});

test("ids are unique, and each starts with its profile or requirement", () => {
  expect(repeated([...requirements, ...loadEveryCase(), ...topics].map(({ id }) => id))).toEqual([]);
  expect(requirements.filter(({ id, profile }) => !id.startsWith(`${profile}/`))).toEqual([]);
  expect(loadEveryCase().filter(({ id, requirement }) => !id.startsWith(`${requirement.id}/`))).toEqual([]);
});

test("no case repeats another", () => {
  expect(
    repeated(
      cases.map(({ requirement, given, when, then }) =>
        JSON.stringify([requirement.subject, given, when, then]),
      ),
    ),
  ).toEqual([]);
});

test("a case has at most one fault, and needs only cases that exist", () => {
  expect(
    cases.filter(({ given = {} }) => JSON.stringify(given).split('"fault":').length > 2).map(({ id }) => id),
  ).toEqual([]);
  expect(cases.flatMap(({ needs }) => needs).filter((id) => !cases.some((each) => each.id === id))).toEqual(
    [],
  );
});

test("every known combination has a case", () => {
  const expected = cases.flatMap(({ then }) => then.reports ?? []).map(({ combination }) => combination);
  expect(knownCombinations.map(({ id }) => id).filter((id) => !expected.includes(id))).toEqual([]);
});

test("the built-in descriptions pass the checks that an author's must", () => {
  expect(describedHosts.filter(({ list }) => list).flatMap(descriptionProblems)).toEqual([]);
});

test("no id of a frozen revision has vanished", () => {
  expect(revisionNames()).not.toEqual([]);
  const current = revisionOf(loadEveryCase());
  // Only while no release has shipped a revision may `npm run freeze -- NAME` replace it.
  expect(revisionNames().flatMap((name) => vanishedIds(readRevision(name), current))).toEqual([]);
});

test("generated ids are told from authored ones, and need cases that exist", () => {
  expect(cases.filter(({ id }) => /\/(boundary|random)-[^/]+$/.test(id))).toEqual([]);
  const needed = new Set([...topics, ...loadEveryCase()].flatMap(({ needs }) => needs));
  expect([...needed].filter((id) => !cases.some((each) => each.id === id))).toEqual([]);
});

test("each requirement of a claimed profile says whether its originating release keeps it, and every MUST is kept", () => {
  const claimed = requirements.filter(
    ({ profile, subject }) => subject === "host" && profile in originatingReleases,
  );
  expect(claimed.length).toBeGreaterThan(100);
  expect(claimed.filter(({ origin }) => !origin).map(({ id }) => id)).toEqual([]);
  expect(claimed.filter(({ level, origin }) => level === "MUST" && !origin.startsWith("kept"))).toEqual([]);
});

test("no MUST asks another host for what @henryqw/pi-subagent 27.0.0 leaves undone", () => {
  const musts = cases.filter(
    ({ requirement: { profile, level }, referenceOnly }) =>
      profile === "direct-tasks" && level === "MUST" && !referenceOnly,
  );
  const asksFor = ({ id, when, then }) => {
    const expected = JSON.stringify([then, when.map((step) => step.then)]);
    const errors = when.flatMap((step) => step.workerReplies?.error ?? []);
    return (
      errors.some((error) => expected.includes(error)) || /inspect-as-read|waits-for-the-process/.test(id)
    );
  };
  expect(musts.length).toBeGreaterThan(100);
  expect(musts.filter(asksFor).map(({ id }) => id)).toEqual([]);
});
