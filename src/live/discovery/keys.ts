import type { GivenKeys } from "../../../spec/generated/case-file.ts";
import type { SeenChild } from "../../../spec/generated/operations.ts";
import { scriptedProvider } from "../../rig/scripted-model.ts";
import { NotApplicable } from "../../rig/target.ts";
import { denyKey } from "./role-styles.ts";
import { namesTools } from "./shipped.ts";
import { trialRole as role, type TrialLaunches } from "./trial-launches.ts";

const maxCandidates = 3;

interface KeySearch {
  /** Lines that the host's own examples show. One counts even if it has no effect, which is then a failure. */
  documented: string[];
  others: string[];
  given: GivenKeys;
  hasEffect(child: SeenChild): boolean;
}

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
        given: { model: "other" },
        hasEffect: ({ model }) => model === "other",
      };
    }
    case "thinking":
      return {
        documented: shown(
          (name, line) => /thinking|effort|reasoning/i.test(name) && /: *["']?(low|medium|high)\b/.test(line),
        ),
        others: ["thinking: {value}"],
        given: { thinking: "high" },
        hasEffect: ({ thinking }) => thinking === "high",
      };
    case "skills":
      return {
        documented: [],
        others: shipped.words(/skills/).length > 0 ? ["skills: {value}"] : [],
        given: { skills: ["knots"] },
        hasEffect: ({ prompt, messages }) => [prompt, ...messages].join().includes("knots"),
      };
    case "denies":
      return {
        documented: shown((name, line) => denyKey.test(name) && namesTools(line)),
        others: [
          ...shown((name) => denyKey.test(name)),
          ...shipped.words(denyKey).map((name) => `${name}: {value}`),
        ],
        given: { denies: ["bash"] },
        hasEffect: ({ tools }) => tools.includes("read") && !tools.includes("bash"),
      };
    case "staysAlone":
      return {
        documented: shipped
          .lines((name) =>
            /^(spawning|can_?(spawn|delegate)|allow_?(subagents|delegation|spawn))$/i.test(name),
          )
          .map(([name]) => `${name}: false`),
        others: [],
        given: { staysAlone: true },
        hasEffect: () => true,
      };
  }
}

export async function findKey(trials: TrialLaunches, key: keyof GivenKeys): Promise<void> {
  const { driver } = trials;
  const { write } = driver.host;
  const { documented, others, given, hasEffect } = keySearch(trials, key);
  const use = (line: string): void => {
    driver.host.write = { ...write, keys: { ...write?.keys, [key]: line } };
  };
  const lines = [...new Set([...documented, ...others])].slice(0, maxCandidates);
  for (const line of lines) {
    use(line);
    const prepare = (): void =>
      driver.setup.scratch.write(...skillFile(driver.expand("{agentDir}"), "knots"));
    const { works, jobs } = await trials.launchNew(
      trials.folder,
      { ...role, tools: ["read", "bash"], keys: given },
      { prepare },
    );
    if (works && jobs[0]?.child && hasEffect(jobs[0].child)) return;
  }
  if (documented[0]) return use(documented[0]);
  driver.host.write = write;
  const tried = lines.map((line) => JSON.stringify(line)).join(", ");
  throw new NotApplicable(
    `The host's own roles show no key for "${key}"${tried && `, and these had no effect: ${tried}`}.`,
  );
}

export function skillFile(agentDir: string, name: string): [path: string, text: string] {
  return [
    `${agentDir}/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: A skill\n---\nMind the lore of ${name}.\n`,
  ];
}
