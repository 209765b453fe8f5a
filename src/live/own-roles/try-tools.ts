// What a child is offered is not what it can call: a fork sees its parent's tools, a guard refuses, a script hides.
import { readFileSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import { quote } from "shell-quote";
import type { ChildAct } from "../../../spec/generated/operations.ts";
import type { JsonObject } from "../../base/json.ts";
import type { Driver } from "../host/driver.ts";

export const scriptTool = "codemode";

/** No Pi has this tool, so the answer to a call of it is how this Pi says that a tool is absent. */
const absentTool = "rolecall_absent";

/** Launches the role with a child that does this, and returns the results of its tools. */
export type Play = (acts: ChildAct[]) => Promise<string[]>;

export interface Tried {
  /** Offered, and not there. */
  absent: string[];
  /** There, but its call did not run, while the parent's did. */
  blocked: string[];
  /** Its call ran neither for the child nor for the parent. */
  unshown: string[];
}

/** Every tool that the child's scripts can call. Undefined where a script does not tell. */
export async function toolsOfScripts(play: Play): Promise<string[] | undefined> {
  const code = 'return "tools=" + ALL_TOOLS.map(({ name }) => name).join() + ";";';
  const results = await play([{ calls: { tool: scriptTool, arguments: { code } } }]);
  return /tools=([\w,.:-]*);/
    .exec(results.at(-1) ?? "")?.[1]
    ?.split(",")
    .filter(Boolean);
}

/** Runs each of `withheld` whose effect is known. Of the others it only asks, by arguments that no tool takes. */
export async function tryTools(
  driver: Driver,
  play: Play,
  tools: { withheld: string[]; others: string[]; hidden: string[] },
): Promise<Tried> {
  const { scratch } = driver.setup;
  const folder = join(scratch.cwd, "rolecall-trial");
  const trialOf = (tool: string): Trial | undefined =>
    tools.withheld.includes(tool) ? trial(tool, folder, join(folder, `${tool}-proof.txt`)) : undefined;
  const reset = (tool: string): void => scratch.write(join(folder, `${tool}-proof.txt`), "idle proof");
  const all = [...new Set([...tools.withheld, ...tools.others])].filter(
    (tool) => trialOf(tool) || !tools.hidden.includes(tool),
  );
  const tried: Tried = { absent: [], blocked: [], unshown: [] };
  if (all.length === 0) return tried;

  all.filter(trialOf).forEach(reset);
  const results = await play(
    [...all, absentTool].map((tool) => {
      const args = trialOf(tool)?.args ?? ([] as unknown as JsonObject);
      const code = `return await tools.${tool}(${JSON.stringify(args)});`;
      return {
        calls: tools.hidden.includes(tool)
          ? { tool: scriptTool, arguments: { code } }
          : { tool, arguments: args },
      };
    }),
  );
  // Without the last result the child was cut short, and what it was offered stands.
  const control = results.at(-1) ?? "";
  const isAbsent = (tool: string): boolean => results.includes(control.replaceAll(absentTool, tool));
  for (const tool of control.includes(absentTool) ? all : []) {
    const own = trialOf(tool);
    // An extension may have replaced the tool with one that takes other arguments.
    const isThere = results.some((result) => result.includes(`for tool "${tool}"`));
    // pi-subagents takes a call of its own tool out of a fork's conversation, result and all.
    const isErased = !own && all.some(isAbsent) && !results.some((result) => result.includes(`"${tool}"`));
    if (isAbsent(tool) || isErased) tried.absent.push(tool);
    else if (own && !isThere && !own.hasRun(results.join("\n"))) {
      const { text } = await (await driver.session()).parent.call(tool, own.args);
      tried[own.hasRun(text) ? "blocked" : "unshown"].push(tool);
    }
  }
  rmSync(folder, { recursive: true, force: true });
  return tried;
}

interface Trial {
  args: JsonObject;
  hasRun(result: string): boolean;
}

/** A harmless call of one of Pi's tools, and the sign that it ran. `path` holds the words "idle proof". */
function trial(tool: string, folder: string, path: string): Trial | undefined {
  const writes = (args: JsonObject): Trial => ({
    args,
    hasRun: () => readFileSync(path, "utf8") !== "idle proof",
  });
  const shows = (args: JsonObject, sign: string): Trial => ({
    args,
    hasRun: (result) => result.includes(sign),
  });
  // grep and find need programs that a scratch home may lack, so an offer of those stands untried.
  const trials: Record<string, Trial> = {
    bash: writes({ command: `echo ran > ${quote([path.replaceAll(sep, "/")])}` }),
    edit: writes({ path, edits: [{ oldText: "idle", newText: "ran" }] }),
    write: writes({ path, content: "ran" }),
    read: shows({ path }, "idle proof"),
    ls: shows({ path: folder }, "ls-proof"),
  };
  return Object.hasOwn(trials, tool) ? trials[tool] : undefined;
}
