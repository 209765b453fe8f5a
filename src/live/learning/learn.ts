import { availableParallelism } from "node:os";
import type { LearntReading } from "../../../spec/generated/host-description.ts";
import { templateOf } from "../../base/descriptions/role-style.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { TargetFailure } from "../../rig/target.ts";
import * as forms from "../../static/roles/learnt/forms.ts";
import { hasNoEffect, isSameSet, outcomeOf } from "../../static/roles/learnt/outcomes.ts";
import { nestableKeys } from "../../static/roles/learnt/recognise.ts";
import { Shipped } from "../discovery/shipped.ts";
import type { Driver } from "../host/driver.ts";
import { entriesOf, toolsKeyOf } from "../host/role-text.ts";
import { scriptProviders } from "../host/scripted-providers.ts";
import { type Batch, ofLines, packed, single } from "./batches.ts";
import { limitGroup, lineGroups, ownKeys } from "./other-keys.ts";
import { exactLines, unlearntIn } from "./own-forms.ts";
import { SampleLaunches, type Seen } from "./sample-launches.ts";

/** Roles name its models more often than any other's, and by short names too. */
const sampleProvider = "anthropic";
const mostShippedNames = 12;
const mostExactLines = 20;

/** One more than the cores, since a launch also waits. */
const laneCount = Math.min(availableParallelism() + 1, 4);
/** Fewer samples are not worth the start of another Pi. */
const leastPerLane = 4;

export interface LearnOptions {
  /** A user's role files, whose forms are learnt first. */
  ownFiles?: string[];
  /** Gets what is known once those are, which is true as far as it goes. */
  onOwnForms?: (learnt: LearntReading) => void;
  onSample?: (label: string, done: number, total: number) => void;
}

/** Finds by launch how a host reads a role, in set-ups of its own. `note` is for the user. */
export async function learn(
  found: Driver,
  options: LearnOptions = {},
): Promise<{ learnt?: LearntReading; note: string }> {
  const nothing = "Nothing was learnt of how the host reads a role";
  const { launch, locations } = found.host;
  if (!found.mayLoad || found.launchProblem || !launch || locations.length === 0)
    return { note: `${nothing}, as no role file could be launched.` };
  const drivers: Driver[] = [];
  try {
    while (drivers.length < laneCount)
      drivers.push(found.copyIn(await PiSetup.create({ ...found.setup.options, keepScratch: false })));
    const [first = found] = drivers;
    await first.beginCase();
    const known = await (await first.session()).probe("models", {});
    await first.stop();
    const lanes = drivers.map((driver) => {
      // What is learnt is what becomes of a list of allowed tools.
      driver.host.write = { ...driver.host.write, otherLimit: undefined };
      const models = scriptProviders(driver.setup, known, [], [`${sampleProvider}/`]);
      return new SampleLaunches(
        driver,
        models.findLast(({ id }) => id.includes("sonnet")),
      );
    });
    const learnt = await new Learning(first, lanes, options).run();
    if (!learnt) return { note: `${nothing}, as a plain role did not launch again.` };
    const count = Object.keys(learnt.forms).length;
    const launches = lanes.reduce((sum, lane) => sum + lane.count, 0);
    return {
      learnt,
      note: `What the host makes of ${count} forms of a role was learnt in ${launches} launches.`,
    };
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    return { note: `${nothing}. ${error.message}` };
  } finally {
    await Promise.all(drivers.map(({ setup }) => setup.close()));
  }
}

class Learning {
  private readonly lanes: SampleLaunches[];
  private readonly options: LearnOptions;
  private readonly learnt: LearntReading;
  private readonly shippedNames: string[];
  private readonly model?: string;
  /** A form whose launch showed nothing is among these, and not in what is learnt. */
  private readonly tried = new Set<string>();
  private planned = 0;
  private begun = 0;

  constructor({ host, hostPackage }: Driver, lanes: SampleLaunches[], options: LearnOptions) {
    this.lanes = lanes;
    this.options = options;
    this.model = lanes[0]?.model?.id;
    const shipped = new Shipped(hostPackage.folder);
    this.shippedNames = [...new Set(shipped.roleNames)].slice(0, mostShippedNames);
    const { write: style = {} } = host;
    const toolsKey = toolsKeyOf(style);
    const plainKeys = entriesOf(templateOf(style).split("---\n")[1] ?? "")
      .map(([key]) => key)
      .filter((key) => key !== toolsKey);
    const keys = [...new Set([...plainKeys, ...ownKeys(shipped)])].filter(
      (key) => !["name", "description", toolsKey].includes(key),
    );
    this.learnt = { toolsKey, plainKeys, keys, appliedKeys: [], forms: {} };
  }

  async run(): Promise<LearntReading | undefined> {
    const { learnt, options } = this;
    const { ownFiles = [] } = options;
    // A role of a shipped name takes that name's file, so its two samples cannot be launched together.
    const bare = this.shippedNames.map(forms.shippedNameAlone);
    await this.launch(alone([forms.plain, forms.noList, forms.eachTool, forms.strangeKey, ...bare]));
    if (!outcomeOf(forms.plain, learnt)?.tools) return undefined;

    // Untried, these would not show as unknown in a file that has them.
    const unseen = [forms.inSubfolder, ...this.shippedNames.map(forms.shippedName)];
    while (ownFiles.length > 0) {
      const wanted = [...unseen, ...unlearntIn(ownFiles, learnt).map(({ form }) => form)].map(
        (form) => form?.id,
      );
      const batches = this.plan(({ id }) => wanted.includes(id));
      if (batches.length === 0) break;
      await this.launch(batches);
    }
    if (ownFiles.length > 0) options.onOwnForms?.(learnt);

    await this.launch(this.plan(() => true));
    const lines = exactLines(unlearntIn(ownFiles, learnt), learnt)
      .filter(({ id }) => !this.tried.has(id))
      .slice(0, mostExactLines);
    await this.launch(packed(alone(lines)));
    // Such a line may name a skill or a role that only the user's set-up has, so nothing but its success counts.
    for (const line of lines) if (!hasNoEffect(line, learnt)) delete learnt.forms[line.id];
    return learnt;
  }

  /** The launches for those of the forms that have not been tried. */
  private plan(isWanted: (form: forms.Form) => boolean): Batch[] {
    const { learnt, shippedNames } = this;
    const { keys, toolsKey, plainKeys } = learnt;
    const due = (all: forms.Form[]): forms.Form[] =>
      all.filter((form) => !this.tried.has(form.id) && isWanted(form));
    const isOpen = hasNoEffect(forms.strangeKey, learnt);
    const ofKeys = (lines: forms.Form[], base: forms.Form): Batch[] =>
      outcomeOf(base, learnt)?.tools ? ofLines(due(lines), base, isOpen) : [];
    const ofStrangeKeys = [
      ...forms.strangeKeyShapes,
      ...forms.strangeValueForms,
      ...nestableKeys(toolsKey).map(forms.nestedKey),
    ];
    const [texts = [], numbers = [], ...usualLines] = lineGroups(keys);
    const mild = due([
      ...mildForms,
      ...shippedNames.map(forms.shippedName),
      ...(isOpen ? ofStrangeKeys : []),
    ]);
    return [
      ...alone(
        due([...plainKeys.map(forms.without), ...tellingForms, ...(this.model ? forms.modelForms : [])]),
      ),
      ...alone(mild.filter(isOftenRefused)),
      ...packed([
        ...alone(mild.filter((form) => !isOftenRefused(form))),
        ...usualLines.flatMap((lines) => ofKeys(lines, forms.plain)),
      ]),
      ...[texts, numbers].flatMap((lines) => ofKeys(lines, forms.plain)),
      ...ofKeys(limitGroup(keys, toolsKey, true), forms.eachTool),
      ...ofKeys(limitGroup(keys, toolsKey, false), forms.noList),
    ];
  }

  private async launch(first: Batch[]): Promise<void> {
    for (let batches = first; batches.length > 0; ) {
      this.planned += batches.length;
      const lanes = this.lanes.slice(0, Math.ceil(batches.length / leastPerLane));
      const shares = lanes.map(async (lane, place) => {
        const share = batches.filter((_, index) => index % lanes.length === place);
        const seen = await lane.launchAll(
          share.map(({ sample }) => sample),
          () =>
            this.options.onSample?.(
              "launching sample roles",
              Math.min(this.begun++, this.planned - 1),
              this.planned,
            ),
        );
        return share.flatMap((batch, index) => this.settle(batch, seen[index]));
      });
      // No lane may still be launching when the set-ups close.
      await Promise.allSettled(shares);
      batches = (await Promise.all(shares)).flat();
    }
  }

  /** Returns what must be launched in its place. */
  private settle({ forms: all, base, parts }: Batch, seen: Seen): Batch[] {
    const { learnt } = this;
    const isAsBase = isSameSet(seen?.tools, outcomeOf(base, learnt)?.tools) && !seen?.calledBy;
    if (parts.length > 0 && !isAsBase) return parts;
    for (const { id } of all) {
      this.tried.add(id);
      if (!seen) continue;
      const { child, ...outcome } = seen;
      learnt.forms[id] = outcome;
      if (id === forms.fullModel.id && child?.model === this.model) learnt.appliedKeys.push("model");
      if (id === forms.line("thinking", "high").id && child?.thinking === "high")
        learnt.appliedKeys.push("thinking");
    }
    return [];
  }
}

const alone = (all: forms.Form[]): Batch[] => all.map((form) => single(form, forms.plain));

/** Each has an outcome of its own on many hosts. */
const tellingForms: forms.Form[] = [
  ...forms.wordForms,
  ...forms.listForms,
  ...[forms.capitalTool, forms.onlyCapitalTools, forms.strangeTool, forms.onlyStrangeTools],
  ...forms.foreignSamples.map(forms.foreignTool),
  ...[forms.noFrontmatter, forms.inSubfolder, forms.strayLine],
  ...[forms.sameName, forms.quotedName, forms.otherName],
  ...forms.nameShapes.map(({ ofName }) => ofName),
];

const mildForms: forms.Form[] = [
  ...forms.descriptionForms,
  forms.longDescription,
  ...forms.fileForms,
  ...forms.nameShapes.map(({ ofFile }) => ofFile),
];

/** It would only spoil a shared sample. */
function isOftenRefused({ code, sample }: forms.Form): boolean {
  const codes = [
    "yaml-syntax",
    "byte-order-mark",
    "line-endings",
    "frontmatter-not-first",
    "frontmatter-fence",
  ];
  return codes.includes(code) || sample.prompt === "" || sample.values?.description === "";
}
