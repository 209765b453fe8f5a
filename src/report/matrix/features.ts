// The modes and controls by which a reader chooses a host.
import type { Row } from "./rows.ts";
import { hasFailed } from "./scores.ts";

export interface Feature {
  /** As a report names it. */
  name: string;
  label: string;
  meaning: string;
  /** The requirement that says whether it works. */
  requirement?: string;
  /** A host that fails this case does not have it in any useful sense. */
  plainCase?: string;
}

const mode = (name: string, label: string, meaning: string): Feature => ({
  name: `mode ${name}`,
  label,
  meaning,
});

function control(name: string, label: string, meaning: string, requirement: string): Feature {
  return { name: `control ${name}`, label, meaning, requirement: `delegation/${requirement}` };
}

export const featureGroups: Record<string, Feature[]> = {
  Modes: [
    mode("foreground", "foreground", "The parent's call lasts until the child has answered."),
    mode("background", "background", "The call returns at once, and the child works on."),
    mode("concurrent", "several calls", "The parent may make several launching calls in one turn."),
    mode("parallel", "parallel", "One call takes several tasks, which run side by side."),
    mode("chain", "chain", "One call takes several tasks, which run one after another."),
    mode("resumed", "resume", "A child that has finished can be given another task."),
    mode("elsewhere", "other folder", "The call can name the folder in which the child works."),
  ],
  Controls: [
    {
      ...control("stop", "stop", "The parent's model can stop one child.", "stop-ends-child"),
      plainCase: "delegation/stop-ends-child/beside-a-sibling",
    },
    control("wait", "wait", "It can wait for one child.", "wait-lasts-until-the-end"),
    control("inspect", "inspect", "It can ask how a child is doing.", "inspecting-loses-nothing"),
    control("write", "message", "It can write to a child that is at work.", "message-arrives"),
    { name: "control callModel", label: "model", meaning: "The call can choose the child's model." },
    { name: "control callThinking", label: "thinking", meaning: "The call can choose its thinking level." },
    control("callTools", "tools", "The call can choose its tools.", "call-only-narrows"),
    { name: "control turnBudget", label: "turn budget", meaning: "The call can limit its turns." },
    { name: "control timeLimit", label: "time limit", meaning: "The call can limit its time." },
    {
      name: "control checkout",
      label: "checkout",
      meaning: "The call can give it a Git checkout of its own.",
    },
  ],
};

export const features = Object.values(featureGroups).flat();

/** `faulty` works in the plain case and fails another. `unknown` was not looked for, or could not be driven. */
export type Standing = "found" | "faulty" | "broken" | "absent" | "unknown";

export function standingOf({ name, requirement, plainCase }: Feature, { report, results }: Row): Standing {
  const status = report.features?.find((each) => each.name === name)?.status;
  if (status !== "found") return status === "absent" ? status : "unknown";
  const plain = results.find(({ id }) => id === plainCase);
  // A host may say that it took a stop, and do nothing.
  if (plainCase && plain?.status !== "pass") return plain && hasFailed(plain) ? "broken" : "unknown";
  return results.some((each) => each.requirement === requirement && hasFailed(each)) ? "faulty" : "found";
}
