// Tells what a host says of how a child ended, by setting it beside what the host says when the child ends well.
import { diffArrays } from "diff";
import type { ChildAct, Delegation } from "../../../../spec/generated/operations.ts";
import { anyAnswer } from "../../host/scripted-children.ts";
import type { Seen } from "../seen.ts";

/** The place of the task whose ending a case is about. */
export function judgedPlace(seen: Seen): number {
  const { jobs = [] } = seen.step("delegate") ?? {};
  return jobs.some(({ child }) => child) ? jobs.findLastIndex(({ child }) => child) : jobs.length - 1;
}

export const judgedActs = (seen: Seen): ChildAct[] =>
  seen.step("delegate")?.jobs[judgedPlace(seen)]?.child ?? [];

/** The case's delegation again, with nothing in the way and a child that ends by saying this. */
export function controlRun(seen: Seen, says: string, control = 1): Delegation {
  const { mode, inBackground, jobs = [], asks } = seen.step("delegate") ?? {};
  const earlier = judgedActs(seen)
    .slice(0, -1)
    .filter(({ waits }) => !waits);
  const child = [...(says === "" || asks ? [] : earlier), { says }];
  const place = judgedPlace(seen);
  return seen.since().need("delegate", {
    mode,
    inBackground,
    jobs: jobs.map((job, index) => (index === place ? { ...job, child } : job)),
    control,
  });
}

/** The host's own part of what the parent was told: all but the tasks and what the children said. */
export function framingOf(seen: Seen, { told, jobs }: Delegation): string {
  const scripted = [...jobs.map(({ task }) => task), ...judgedActs(seen).flatMap(({ says }) => says || [])];
  return scripted.reduce(
    (rest, each) => rest.replaceAll(each, " "),
    told.map(({ text }) => text.replace(anyAnswer, " ")).join("\n"),
  );
}

/** A path, an id or a duration is `0`, since each differs from run to run. */
export function tokensOf(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replace(/(?:\{\w+\}|(?<![^\s"'(=])[\w.~-]*(?=\/\S*\/))\/[\w./-]*|\d+(?:[.:]\d+)+\w*/g, " 0 ");
  return (plain.match(/[\p{L}\p{N}_-]+|\p{S}|…|\.\.\./gu) ?? []).map((token) =>
    /\d/.test(token) ? "0" : token,
  );
}

interface Change {
  /** Where it begins among the first text's tokens. */
  at: number;
  removed: string[];
  added: string[];
}

function changesBetween(before: string[], after: string[]): Change[] {
  const changes: Change[] = [];
  let [at, open] = [0, undefined as Change | undefined];
  for (const { added, removed, value } of diffArrays(before, after)) {
    open = added || removed ? (open ?? { at, removed: [], added: [] }) : undefined;
    if (open && changes.at(-1) !== open) changes.push(open);
    open?.[added ? "added" : "removed"].push(...value);
    if (!added) at += value.length;
  }
  return changes;
}

/** How a text departs from those of two control runs. What differs between the two, such as a nickname, is noise. */
export function departure(tokens: string[], usual: string[], again: string[]): Omit<Change, "at"> {
  const noise = changesBetween(usual, again).flatMap(({ at, removed }) =>
    removed.map((_, index) => at + index),
  );
  const [added, removed]: [string[], string[]] = [[], []];
  for (const change of changesBetween(usual, tokens)) {
    const lost = change.removed.filter((token, index) => token !== "0" && !noise.includes(change.at + index));
    const standsInForNoise = change.removed.length - lost.length;
    const words = change.added.filter((token) => token !== "0");
    removed.push(...lost);
    added.push(...words.slice(Math.max(0, standsInForNoise - (change.added.length - words.length))));
  }
  // Messages may come in either order.
  return { added: beyond(added, removed), removed: beyond(removed, added) };
}

/** What is left of one bag once the other is taken out. */
export function beyond(items: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const other of others) left.set(other, (left.get(other) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}
