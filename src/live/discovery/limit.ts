// By which key, in which spelling and under which parent a role's tools are limited.

import type { OtherLimit } from "../../../spec/generated/host-description.ts";
import { piTools, writingTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { roleWords } from "../ranking/words.ts";
import { limitStyles, unique } from "./role-styles.ts";
import { namesTools, type Shipped } from "./shipped.ts";
import { type Trial, type TrialLaunches, trialLimit, trialRole } from "./trial-launches.ts";

const maxLimitStyles = 6;
const maxOtherLimits = 6;

/** Some hosts give a child only tools that its parent has, and Pi's usual four leave out `grep` and `ls`. */
export const wideParent = { defaultTools: ["read", "bash", "edit", "write", "grep", "find", "ls"] };

const piToolsIn = ({ jobs }: Trial): string[] =>
  jobs[0]?.child?.tools.filter((tool) => piTools.includes(tool)) ?? piTools;

function misfit(trial: Trial): number {
  const tools = piToolsIn(trial);
  const extra = tools.filter((tool) => !trialLimit.includes(tool));
  const lacking = trialLimit.filter((tool) => !tools.includes(tool));
  return 10 * extra.filter((tool) => writingTools.includes(tool)).length + extra.length + 3 * lacking.length;
}

/** Returns a launch of a role with the list that was found, unless the host has none that takes anything away. */
export async function findLimit(
  trials: TrialLaunches,
  folder: string,
  first: Trial,
  mayRewrite: boolean,
): Promise<Trial | undefined> {
  const { driver, shipped } = trials;
  const { host } = driver;
  const { write: style = {}, settings } = host;
  let best = { style, trial: first };
  async function keepIfBetter(): Promise<boolean> {
    const trial = await trials.launchNew(folder, trialRole);
    const isBetter = trial.works && misfit(trial) < misfit(best.trial);
    if (isBetter) best = { style: host.write ?? {}, trial };
    host.write = best.style;
    return isBetter;
  }
  const isUnlimited = (): boolean => piToolsIn(best.trial).some((tool) => writingTools.includes(tool));

  const others = mayRewrite
    ? unique([style, ...limitStyles(style, shipped)]).slice(1, 1 + maxLimitStyles)
    : [];
  let hasTriedParent = settings?.defaultTools !== undefined;
  for (const other of [...others, undefined]) {
    if (misfit(best.trial) > 0 && !isUnlimited() && !hasTriedParent) {
      hasTriedParent = true;
      host.settings = { ...settings, ...wideParent };
      await driver.stop();
      if (!(await keepIfBetter())) host.settings = settings;
      await driver.stop();
    }
    if (misfit(best.trial) === 0 || !other) break;
    host.write = other;
    await keepIfBetter();
  }
  if (!isUnlimited()) return best.trial;

  // A host whose own roles or manual show a list of allowed tools is held to that.
  const showsList = shipped.lines((key, line) => namesTools(line) && !roleWords.denyKey.test(key)).length > 0;
  const usual = piToolsIn(best.trial);
  for (const otherLimit of mayRewrite && !showsList ? otherLimits(shipped).slice(0, maxOtherLimits) : []) {
    host.write = { ...best.style, otherLimit };
    const trial = await trials.launchNew(folder, trialRole);
    const withholds = writingTools.filter((tool) => usual.includes(tool) && !piToolsIn(trial).includes(tool));
    host.write = best.style;
    if (!trial.works || withholds.length === 0) continue;
    host.write = { ...best.style, otherLimit: { ...otherLimit, withholds } };
    break;
  }
  return undefined;
}

function otherLimits(shipped: Shipped): OtherLimit[] {
  const denying = [
    ...shipped.lines((key) => roleWords.denyKey.test(key)).map(([key]) => key),
    ...shipped.words(roleWords.denyKey).slice(0, 2),
  ];
  const shown = shipped.lines((_, line) => roleWords.readOnlyLine.test(line));
  const spellings = shipped.words(/read[-_]?only/).slice(0, 2);
  const lines = [
    ...denying.map((key) => `${key}: {value}`),
    ...shown.map(([, line]) => line.replace(/ +#.*/, "")),
    ...spellings.flatMap((word) => [`access: ${word}`, `${word}: true`]),
  ];
  return [...new Set(lines)].map((line) => ({ line, withholds: writingTools }));
}
