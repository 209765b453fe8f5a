import type { LearntReading } from "../../../spec/generated/host-description.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { TargetFailure } from "../../rig/target.ts";
import * as forms from "../../static/roles/learnt/forms.ts";
import { hasNoEffect, isSameSet, outcomeOf } from "../../static/roles/learnt/outcomes.ts";
import { nestableKeys } from "../../static/roles/learnt/recognise.ts";
import type { Driver } from "../host/driver.ts";
import { entriesOf, templateOf, toolsKeyOf } from "../host/role-text.ts";
import { standIn } from "../host/stand-in-models.ts";
import { limitGroup, lineGroups, ownKeys } from "./other-keys.ts";
import { SampleLaunches, type Seen } from "./sample-launches.ts";

/** Roles name its models more often than any other's, and by short names too. */
const sampleProvider = "anthropic";
const mostShippedNames = 12;

/** Finds by launch how a host reads a role, in a set-up of its own. `note` is for the user. */
export async function learn(found: Driver): Promise<{ learnt?: LearntReading; note: string }> {
  const nothing = "Nothing was learnt of how the host reads a role";
  const { launch, locations } = found.host;
  if (!found.mayLoad || found.launchProblem || !launch || locations.length === 0)
    return { note: `${nothing}, as no role file could be launched.` };
  const driver = found.copyIn(await PiSetup.create({ ...found.setup.options, keepScratch: false }));
  // What is learnt is what becomes of a list of allowed tools.
  driver.host.write = { ...driver.host.write, otherLimit: undefined };
  try {
    await driver.beginCase();
    const known = await (await driver.session()).probe("models", {});
    await driver.stop();
    const models = standIn(driver.setup, known, [], [`${sampleProvider}/`]);
    const model = models.findLast(({ id }) => id.includes("sonnet"));
    const launches = new SampleLaunches(driver, model);
    const learnt = await learnForms(launches, model?.id);
    if (!learnt) return { note: `${nothing}, as a plain role did not launch again.` };
    const count = Object.keys(learnt.forms).length;
    return {
      learnt,
      note: `What the host makes of ${count} forms of a role was learnt in ${launches.count} launches.`,
    };
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    return { note: `${nothing}. ${error.message}` };
  } finally {
    await driver.setup.close();
  }
}

async function learnForms(launches: SampleLaunches, model?: string): Promise<LearntReading | undefined> {
  const { driver, shipped } = launches.trials;
  const { write: style = {} } = driver.host;
  const toolsKey = toolsKeyOf(style);
  const plainKeys = entriesOf(templateOf(style).split("---\n")[1] ?? "")
    .map(([key]) => key)
    .filter((key) => key !== toolsKey);
  const keys = [...new Set([...plainKeys, ...ownKeys(shipped)])].filter(
    (key) => !["name", "description", toolsKey].includes(key),
  );
  const learnt: LearntReading = { toolsKey, plainKeys, keys, appliedKeys: [], forms: {} };
  const note = ({ id }: forms.Form, seen: Seen): void => {
    if (!seen) return;
    const { child, ...outcome } = seen;
    learnt.forms[id] = outcome;
    if (id === forms.fullModel.id && child?.model === model) learnt.appliedKeys.push("model");
    if (id === forms.line("thinking", "high").id && child?.thinking === "high")
      learnt.appliedKeys.push("thinking");
  };
  const tryEach = async (each: forms.Form[]): Promise<void> => {
    const seen = await launches.launchAll(each.map(({ sample }) => sample));
    for (const [index, form] of each.entries()) note(form, seen[index]);
  };

  const shippedNames = [...new Set(shipped.roleNames)].slice(0, mostShippedNames);
  await tryEach([
    forms.plain,
    forms.noList,
    forms.eachTool,
    forms.strangeKey,
    ...shippedNames.map(forms.shippedNameAlone),
  ]);
  if (!outcomeOf(forms.plain, learnt)?.tools) return undefined;
  const isOpen = hasNoEffect(forms.strangeKey, learnt);
  await tryEach([
    ...plainKeys.map(forms.without),
    ...singleForms,
    ...shippedNames.map(forms.shippedName),
    ...(model ? forms.modelForms : []),
    ...(isOpen
      ? [
          ...forms.strangeKeyShapes,
          ...forms.strangeValueForms,
          ...nestableKeys(toolsKey).map(forms.nestedKey),
        ]
      : []),
  ]);

  // Most keys change nothing, so many share a role. Only a group that changes something is taken apart.
  const keyGroups = [
    ...lineGroups(keys).map((lines) => ({ lines, base: forms.plain })),
    { lines: limitGroup(keys, toolsKey, true), base: forms.eachTool },
    { lines: limitGroup(keys, toolsKey, false), base: forms.noList },
  ];
  let groups = keyGroups.filter(({ base }) => outcomeOf(base, learnt)?.tools);
  while (groups.length > 0) {
    const seen = await launches.launchAll(groups.map(({ lines }) => together(lines)));
    groups = groups.flatMap(({ lines, base }, index) => {
      if (lines.length > 1 && !isSameSet(seen[index]?.tools, outcomeOf(base, learnt)?.tools))
        return partsOf(lines, isOpen).map((part) => ({ lines: part, base }));
      for (const each of lines) note(each, seen[index]);
      return [];
    });
  }
  return learnt;
}

const singleForms: forms.Form[] = [
  ...forms.wordForms,
  ...forms.listForms,
  ...[forms.capitalTool, forms.onlyCapitalTools, forms.strangeTool, forms.onlyStrangeTools],
  ...forms.foreignSamples.map(forms.foreignTool),
  ...forms.fileForms,
  ...[forms.noFrontmatter, forms.inSubfolder, forms.strayLine],
  ...[forms.sameName, forms.quotedName, forms.otherName],
  ...forms.nameShapes.flatMap(({ ofName, ofFile }) => [ofName, ofFile]),
  ...forms.descriptionForms,
  forms.longDescription,
];

function together(lines: forms.Form[]): forms.Sample {
  return { ...lines[0]?.sample, values: Object.assign({}, ...lines.map(({ sample }) => sample.values)) };
}

/** A host that refuses a strange key refuses most of these, so halving would only add launches. */
function partsOf(lines: forms.Form[], isOpen: boolean): forms.Form[][] {
  const size = isOpen ? Math.ceil(lines.length / 3) : 1;
  return Array.from({ length: Math.ceil(lines.length / size) }, (_, index) =>
    lines.slice(index * size, (index + 1) * size),
  );
}
