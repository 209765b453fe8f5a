// A small host that keeps every MUST of `catalog` and `delegation`. It shares no code with the reference.
// Each host in `shapes` and `broken` replaces a step or two of it.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { getAgentDir, parseFrontmatter } from "@earendil-works/pi-coding-agent";
import { runInProcess } from "./children.js";

export const text = { type: "string" };
export const object = (properties, required = []) => ({ type: "object", properties, required });
export const job = object({ agent: text, task: text }, ["agent", "task"]);
export const result = (message, details = {}) => ({ content: [{ type: "text", text: message }], details });

export function addTool(pi, name, parameters, run, description = `The tool ${name}.`) {
  const execute = async (_id, args, signal, _onUpdate, context) => run(args, { pi, context, signal, args });
  pi.registerTool({ name, label: name, description, parameters, execute });
}

const names = (value) => (Array.isArray(value) ? value : value.split(",")).map((name) => name.trim());

export const steps = {
  /** Weakest first. */
  folders: ({ context }) => [
    join(getAgentDir(), "agents"),
    ...(context.isProjectTrusted() ? [join(context.cwd, ".pi/agents")] : []),
  ],

  isRoleFile: (name) => name.endsWith(".md"),

  parse(source) {
    const { frontmatter, body } = parseFrontmatter(source.replace(/^\ufeff/, ""));
    if (typeof frontmatter.description !== "string") throw new Error("it has no description");
    return { ...frontmatter, prompt: body };
  },

  /** A file that cannot be read keeps its name, so that no role below it answers to that. */
  read(path) {
    try {
      const role = this.parse(readFileSync(path, "utf8"));
      return { name: basename(path, ".md"), ...role, tools: this.limit(role) };
    } catch (error) {
      return { name: basename(path, ".md"), problem: `${path}: ${error.message}` };
    }
  },

  limit: ({ tools }) => (tools === undefined ? undefined : names(tools)),

  roles(call) {
    return this.folders(call).flatMap((folder) => {
      try {
        return readdirSync(folder)
          .filter(this.isRoleFile)
          .map((name) => this.read(join(folder, name)));
      } catch (error) {
        if (error.code === "ENOENT") return [];
        throw error;
      }
    });
  },

  find(name, call) {
    const role = this.roles(call).findLast((each) => each.name === name);
    if (!role || role.problem) throw new Error(role?.problem ?? `There is no role "${name}".`);
    return role;
  },

  child(role, { task, cwd = "." }, { pi, context }) {
    const denied = names(role.deniedTools ?? []);
    const [provider, id] = role.model?.split("/") ?? [];
    return {
      task,
      prompt: role.prompt,
      cwd: resolve(context.cwd, cwd),
      tools: (role.tools ?? ["read", "bash", "edit", "write"]).filter((tool) => !denied.includes(tool)),
      model: role.model ? context.modelRegistry.find(provider, id) : context.model,
      thinking: role.thinking ?? pi.getThinkingLevel(),
    };
  },

  /** Returns the child's last message. */
  run: (child, call) => runInProcess(child, call.signal),

  answer({ content = [], stopReason, errorMessage }) {
    const said = content.flatMap((block) => block.text ?? []).join("");
    if (stopReason !== "stop") throw new Error(`The child failed: ${errorMessage ?? stopReason}`);
    if (said === "") throw new Error("The child gave no answer.");
    return said;
  },

  async delegate(request, call) {
    return this.answer(await this.run(this.child(this.find(request.agent, call), request, call), call));
  },

  async delegateAll(requests, call) {
    const outcomes = await Promise.allSettled(requests.map((request) => this.delegate(request, call)));
    return outcomes.map(({ value, reason }, index) => `${requests[index].agent}: ${value ?? reason.message}`);
  },

  register(pi) {
    const parameters = object({ ...job.properties, cwd: text, tasks: { type: "array", items: job } });
    addTool(pi, "delegate", parameters, async (args, call) =>
      result(
        args.tasks?.length
          ? (await this.delegateAll(args.tasks, call)).join("\n")
          : await this.delegate(args, call),
      ),
    );
  },
};

/** The extension of a host that has these steps in place of the usual ones. `super` reaches those. */
export function smallHost(own = {}) {
  return (pi) => Object.setPrototypeOf(own, steps).register(pi);
}
