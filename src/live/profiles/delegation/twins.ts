// Tells a failure from a success without knowing a host's words, by running the same delegation so that it ends well.
import type { ChildAct, DelegateStep } from "../../../../spec/generated/case-file.ts";
import type { Delegation } from "../../../../spec/generated/operations.ts";
import type { Input } from "../../../rig/target.ts";
import type { CaseRun } from "../case-run.ts";
import { Packs } from "../catalog/packs.ts";
import { RoleFiles } from "../catalog/role-files.ts";

/** The delegations of one case. */
export class Delegations {
  private readonly run: CaseRun;
  private step: DelegateStep = { jobs: [] };

  constructor(run: CaseRun) {
    this.run = run;
  }

  get isChain(): boolean {
    return this.step.mode === "chain";
  }

  /** Those of the last task's child, which is the one that a twin changes. */
  get acts(): ChildAct[] {
    return this.step.jobs.at(-1)?.child ?? [];
  }

  perform(step: DelegateStep): Promise<Delegation> {
    this.step = step;
    return this.run.perform("delegate", this.inputFor(step));
  }

  /** The last delegation again, with nothing in the way and a last child that ends by saying this. */
  twin(says: string): Promise<Delegation> {
    const { mode, jobs } = this.step;
    const earlier = this.acts.slice(0, -1).filter(({ waits }) => !waits);
    const last = jobs.at(-1) ?? { role: "" };
    const child = [...(says === "" ? [] : earlier), { says }];
    return this.run.target.perform(
      "delegate",
      this.inputFor({ mode, jobs: [...jobs.slice(0, -1), { ...last, child }] }),
    );
  }

  /** The host's own part of what the parent was told: all but the task and what the child said. */
  framing({ told, jobs }: Delegation): Framing {
    const scripted = [
      ...jobs.flatMap(({ task, answer }) => [task, `The password is ${answer}.`]),
      ...this.acts.flatMap(({ says }) => says || []),
    ];
    const text = told.map((each) => each.text).join("\n");
    return new Framing(scripted.reduce((rest, each) => rest.replaceAll(each, " "), text));
  }

  private inputFor(step: DelegateStep): Input<"delegate"> {
    const files = this.run.state(RoleFiles);
    const refresh = files.haveChanged;
    files.haveChanged = false;
    return { project: files.reachIntoProject, ...step, packs: this.run.state(Packs).listeners(), refresh };
  }
}

/** A text as a bag of words and a bag of counts. Paths, ids and durations differ on every run, and are left out. */
export class Framing {
  readonly words: string[];
  readonly numbers: string[];

  constructor(text: string) {
    const plain = text
      .toLowerCase()
      .replace(/(?<![^\s"'(=])(?:[\w.~-]*\/){2,}[\w.-]*|\d+(?:[.:]\d+)+\w*/g, " ");
    const tokens = plain.match(/[\p{L}\p{N}_-]+|\p{S}|…|\.\.\./gu) ?? [];
    this.words = tokens.filter((token) => !/\d/.test(token));
    this.numbers = tokens.filter((token) => /^\d{1,3}$/.test(token));
  }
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

/** A host may wrap a text in JSON, XML or a Markdown quotation, which a model reads through. */
export function holdsText(whole: string, text: string): boolean {
  const wanted = text.trim();
  const entities = { lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'", amp: "&" };
  const unescaped = whole.replace(
    /&(lt|gt|quot|apos|#39|amp);/g,
    (_, name: keyof typeof entities) => entities[name],
  );
  return [whole, unescaped, whole.replace(/^ *> ?/gm, "")].some(
    (each) => each.includes(wanted) || each.includes(JSON.stringify(wanted).slice(1, -1)),
  );
}
