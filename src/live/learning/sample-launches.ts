// Writes samples into a host's folder, many at a time, and sees what a launch makes of each.
import { basename, join } from "node:path";
import type { FormOutcome } from "../../../spec/generated/host-description.ts";
import type { SeenChild } from "../../../spec/generated/operations.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { listText } from "../../base/descriptions/role-style.ts";
import type { ModelInPi } from "../../rig/inside/probe-protocol.ts";
import { type Sample, sampleTools } from "../../static/roles/learnt/forms.ts";
import { isSameSet } from "../../static/roles/learnt/outcomes.ts";
import { namesFor } from "../../static/roles/learnt/predict.ts";
import { TrialLaunches } from "../discovery/trial-launches.ts";
import type { Driver } from "../host/driver.ts";
import { entriesOf, roleFileContent, toolsKeyOf, usualPrompt } from "../host/role-text.ts";

/** Undefined where the launch showed nothing: it hung, Pi ended, or time ran out. */
export type Seen = (FormOutcome & { child?: SeenChild }) | undefined;

interface Written {
  names: ReturnType<typeof namesFor>;
  /** Only its child's prompt holds this. A sample without a prompt has none. */
  mark?: string;
}

/** Learning ends after this many of a single operation's deadlines. */
const deadlines = 20;
const fewChildren = 5;
/** So many refusals in a row cast doubt on the host. With the plain role, they stay below `fewChildren`. */
const mostInARow = 3;

export class SampleLaunches {
  readonly trials: TrialLaunches;
  count = 0;
  readonly model?: ModelInPi;
  private readonly end: number;
  private written = 0;
  private childrenSinceStart = 0;
  private isFresh = false;
  private plainTools?: string[];

  constructor(driver: Driver, model?: ModelInPi) {
    this.trials = new TrialLaunches(driver);
    this.model = model;
    this.end = Date.now() + deadlines * driver.setup.options.timeoutMs;
  }

  /** A plain role stands beside the samples. Where it fails, one of them spoils the rest, and each half is tried apart. */
  async launchAll(samples: Sample[], onSample?: () => void): Promise<Seen[]> {
    if (samples.length === 0 || Date.now() > this.end) return samples.map(() => undefined);
    const seen = await this.launchTogether(samples, onSample);
    if (seen) return seen;
    if (samples.length > 1) {
      const half = Math.ceil(samples.length / 2);
      return [
        ...(await this.launchAll(samples.slice(0, half))),
        ...(await this.launchAll(samples.slice(half))),
      ];
    }
    const isHostWell = await this.launchTogether([]);
    return isHostWell ? ((await this.launchTogether(samples)) ?? [{ refused: "every-role" }]) : [undefined];
  }

  private async launchTogether(samples: Sample[], onSample?: () => void): Promise<Seen[] | undefined> {
    await this.trials.driver.beginCase();
    const control = this.write({});
    const written = samples.map((sample) => this.write(sample));
    this.isFresh = true;
    // A child without a prompt is known only by having the plain role's tools.
    const needsPlain = written.length === 0 || written.some(({ mark }) => !mark);
    if (needsPlain && !(await this.launchPlain(control))) return undefined;
    const seen = new Map<Written, Seen>();
    const refused: Written[] = [];
    for (const each of written) {
      onSample?.();
      const outcome = Date.now() > this.end ? undefined : await this.launch(each);
      seen.set(each, outcome);
      if (outcome?.refused) refused.push(each);
      const isDue = outcome?.tools || refused.length === mostInARow || each === written.at(-1);
      if (refused.length === 0 || !isDue) continue;
      // A refusal becomes an error in somebody's check, so it must come again after another role has launched.
      if (!outcome?.tools && !(await this.launchPlain(control))) return undefined;
      for (const again of refused.splice(0)) seen.set(again, await this.launch(again));
    }
    return written.map((each) => seen.get(each));
  }

  /** Some hosts allow a process only so many children, so a failure after many is tried again in a new Pi. */
  private async launchPlain(control: Written): Promise<boolean> {
    this.plainTools = (await this.launch(control))?.tools;
    if (this.plainTools || this.childrenSinceStart < fewChildren) return this.plainTools !== undefined;
    await this.restart();
    return this.launchPlain(control);
  }

  private async restart(): Promise<void> {
    this.childrenSinceStart = 0;
    await this.trials.driver.stop();
  }

  /** Pi may die of what an earlier launch left behind. */
  private async launch(written: Written): Promise<Seen> {
    return (await this.launchOnce(written)) ?? this.launchOnce(written);
  }

  private async launchOnce({ names, mark }: Written): Promise<Seen> {
    const { trials } = this;
    const { driver } = trials;
    const distinct = names.filter(
      ([, name], index) => names.findIndex(([, other]) => other === name) === index,
    );
    for (const [naming, name] of distinct) {
      // A new session is cheap, and keeps the conversation short.
      const refresh = this.isFresh || ["none", "new-session"].includes(driver.refresh);
      this.isFresh = false;
      this.count++;
      const { jobs, failure } = await trials.run([name], {
        project: trials.folder.startsWith("{cwd}"),
        refresh,
      });
      const child = jobs[0]?.child;
      if (child) this.childrenSinceStart++;
      if (failure) await this.restart();
      const tools = piTools.filter((tool) => child?.tools.includes(tool));
      // Some hosts start a child of their own for a name that they do not know.
      const isItsOwn = mark
        ? [child?.prompt, child?.messages].join().includes(mark)
        : isSameSet(tools, this.plainTools);
      if (child && isItsOwn) return { tools, ...(naming !== "name" && { calledBy: naming }), child };
      if (failure || (child && !mark)) return undefined;
    }
    return { refused: "this-role" };
  }

  private write({
    values = {},
    list,
    stem = "{name}",
    prompt = "{prompt}",
    save = (text) => text,
  }: Sample): Written {
    const { driver, folder } = this.trials;
    const { write: style = {} } = driver.host;
    const mark = `Your post is number ${++this.written} here.`;
    const { provider = "", id = "" } = this.model ?? {};
    const fill = (text: string): string =>
      text
        .replace("{name}", `lookout-${this.written}`)
        .replace("{provider}", provider)
        .replace("{model}", id);
    const name = basename(fill(stem));
    const role = {
      name,
      tools: [...sampleTools],
      prompt: prompt.replace("{prompt}", `${usualPrompt} ${mark}`),
    };
    const [, frontmatter = "", body] =
      /^---\n([\s\S]*?)\n---\n([\s\S]*)/.exec(String(roleFileContent(role, style))) ?? [];
    const entries = new Map(entriesOf(frontmatter));
    const changes = { ...values, ...(list !== undefined && { [toolsKeyOf(style)]: list }) };
    for (const [key, value] of Object.entries(changes)) {
      const text = Array.isArray(value) ? listText(value, style) : value;
      if (text === null) entries.delete(key);
      else entries.set(key, `${key}:${/^(\n|$)/.test(text) ? "" : " "}${fill(text)}`);
    }
    const { scratch } = driver.setup;
    const text = `---\n${[...entries.values()].join("\n")}\n---\n${body}`;
    scratch.write(join(scratch.expand(folder), `${fill(stem)}.md`), save(text));
    const declared = typeof values.name === "string" ? fill(values.name) : name;
    return {
      names: namesFor(name, declared.replaceAll('"', ""), declared),
      mark: prompt.includes("{prompt}") ? mark : undefined,
    };
  }
}
