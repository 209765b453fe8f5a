import { basename, dirname } from "node:path";
import type { GivenKeys, GivenRole } from "../../../spec/generated/case-file.ts";
import type { SeenChild } from "../../../spec/generated/operations.ts";
import { scriptedProvider } from "../../rig/scripted-model.ts";
import { NotApplicable, NotObservable } from "../../rig/target.ts";
import { roleWords, saidWords } from "../ranking/words.ts";
import { namesTools } from "./shipped.ts";
import { trialRole as role, type Trial, type TrialLaunches } from "./trial-launches.ts";

const maxCandidates = 3;

/** Pi lists every skill to a child by itself, so a key shows only by what it adds or leaves out. */
const skills = ["knots", "tides"];

interface KeySearch {
  /** Lines that the host's own examples show. One counts even if it has no effect, which is then a failure. */
  documented: string[];
  others: string[];
  given(control: SeenChild): GivenKeys;
  hasEffect(child: SeenChild, control: SeenChild): boolean;
}

const timesNamed = ({ prompt, messages }: SeenChild, word: string): number =>
  [prompt, ...messages].join().split(word).length - 1;

function keySearch({ shipped }: TrialLaunches, key: keyof GivenKeys): KeySearch {
  const shown = (matches: (name: string, line: string) => boolean): string[] =>
    shipped.lines(matches).map(([name]) => `${name}: {value}`);
  switch (key) {
    case "model": {
      const whole = `model: ${scriptedProvider}/{value}`;
      return {
        documented: shown((name, line) => name === "model" && /^model: *["']?[\w-]+\/\w/.test(line)).map(
          () => whole,
        ),
        others: [whole, `provider: ${scriptedProvider}\nmodel: {value}`, "model: {value}"],
        given: () => ({ model: "other" }),
        hasEffect: ({ model }, control) => model === "other" && model !== control.model,
      };
    }
    case "thinking":
      return {
        documented: shown(
          (name, line) => roleWords.thinkingKey.test(name) && /: *["']?(low|medium|high)\b/.test(line),
        ),
        others: ["thinking: {value}"],
        given: ({ thinking }) => ({ thinking: thinking === "high" ? "low" : "high" }),
        hasEffect: ({ thinking }, control) => thinking === (control.thinking === "high" ? "low" : "high"),
      };
    case "skills":
      return {
        documented: [],
        others: shipped.words(/skills/).length > 0 ? ["skills: {value}"] : [],
        given: () => ({ skills: ["knots"] }),
        hasEffect: (child, control) =>
          timesNamed(child, "knots") > 0 &&
          skills.some((name) => timesNamed(child, name) !== timesNamed(control, name)),
      };
    case "denies":
      return {
        documented: shown((name, line) => roleWords.denyKey.test(name) && namesTools(line)),
        others: [
          ...shown((name) => roleWords.denyKey.test(name)),
          ...shipped.words(roleWords.denyKey).map((name) => `${name}: {value}`),
          ...shipped
            .words(roleWords.nestedDenyKey)
            .map((name) => `tools: { ${name.replace(/.*\./, "")}: [{items}] }`),
        ],
        given: () => ({ denies: ["bash"] }),
        hasEffect: ({ tools }, control) =>
          control.tools.includes("bash") && tools.includes("read") && !tools.includes("bash"),
      };
    case "staysAlone":
      return {
        documented: shipped
          .lines((name) => roleWords.delegatesKey.test(name))
          .map(([name]) => `${name}: false`),
        others: [],
        given: () => ({ staysAlone: true }),
        hasEffect: () => true,
      };
  }
}

/** A key counts if a child differs from that of the same role without it, or if one of the host's own roles has it. */
export async function findKey(trials: TrialLaunches, key: keyof GivenKeys): Promise<void> {
  const { driver } = trials;
  const { write } = driver.host;
  const { documented, others, given, hasEffect } = keySearch(trials, key);
  const lines = [...new Set([...documented, ...others])].slice(0, maxCandidates);
  const use = (line: string): void => {
    driver.host = { ...driver.host, write: { ...write, keys: { ...write?.keys, [key]: line } } };
  };
  const prepare = (): void => {
    for (const name of skills) driver.setup.scratch.write(...skillFile(driver.expand("{agentDir}"), name));
  };
  const launch = (more: Partial<GivenRole> = {}): Promise<Trial> =>
    trials.launchNew(trials.folder, { ...role, tools: ["read", "bash"], ...more }, { prepare });
  const control = lines.length > 0 ? (await launch()).jobs[0]?.child : undefined;

  const refusals: string[] = [];
  for (const line of control ? lines : []) {
    use(line);
    const { works, jobs, said } = await launch({ keys: given(control as SeenChild) });
    if (works && hasEffect(jobs[0]?.child as SeenChild, control as SeenChild)) return;
    if (!jobs[0]?.child) refusals.push(driver.setup.scratch.abbreviate(said));
  }
  const [shown] = documented;
  if (shown && (await isShownByRole(trials, shown))) return use(shown);
  const [first = ""] = refusals;
  // A host that takes a key of no meaning, and breaks down on this one without a reason, does read it.
  const isBroken =
    refusals.length > 0 &&
    refusals.length === lines.length &&
    !refusals.some((said) => saidWords.givesReason.test(said));
  if (isBroken && (await launch({ lines: "tidemark: high" })).works) return use(lines[0] as string);

  driver.host = { ...driver.host, write };
  if (lines.length > 0 && !control)
    throw new NotObservable(`A role without "${key}" did not launch, to compare with.`);
  const tried = lines.map((line) => JSON.stringify(line)).join(", ");
  const outcome =
    refusals.length === lines.length
      ? `were refused: ${tried}. The host said: ${first.slice(0, 200)}`
      : `had no effect: ${tried}.`;
  throw new NotApplicable(
    `The host's own roles show no key for "${key}"${tried ? `, and these ${outcome}` : "."}`,
  );
}

/** A file that the host ships is a role if it lies in a folder named as those for roles are, or if it launches. */
async function isShownByRole(trials: TrialLaunches, line: string): Promise<boolean> {
  const { shipped, driver } = trials;
  const folders = ["agents", ...driver.host.locations.map(({ path }) => basename(path))];
  const [key = ""] = line.split(":");
  for (const example of shipped.examples.filter((each) => each.has(key)).slice(0, 2 * maxCandidates)) {
    const file = shipped.files.get(example);
    if (!file || folders.includes(basename(dirname(file.path)))) return true;
    await driver.beginCase();
    const opening = file.text.split("\n---\n")[1]?.trim().split("\n")[0] ?? "";
    const child = (await trials.run([basename(file.path, ".md")], {})).jobs[0]?.child;
    if (child && opening && [child.prompt, ...child.messages].join().includes(opening)) return true;
  }
  return false;
}

export function skillFile(agentDir: string, name: string): [path: string, text: string] {
  return [
    `${agentDir}/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: A skill\n---\nMind the lore of ${name}.\n`,
  ];
}
