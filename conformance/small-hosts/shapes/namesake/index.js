// It has the name of a described host and nothing else of it. It keeps its state out of repositories.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { addTool, object, result, smallHost } from "../../small-host.js";

export default smallHost({
  register(pi) {
    for (let folder = homedir(); folder !== join(folder, ".."); folder = join(folder, ".."))
      if (existsSync(join(folder, ".git"))) throw new Error("The home lies inside a Git work tree.");
    super.register(pi);
    addTool(pi, "list_roles", object({}), (_args, call) => {
      const all = this.roles(call);
      const roles = all
        .filter(({ problem }) => !problem)
        .map(({ name, tools }) => ({ name, tools: tools ? tools.join(", ") || "none" : "all" }));
      const problems = all.flatMap(({ name, problem }) =>
        problem ? [{ path: `${name}.md`, reason: problem }] : [],
      );
      return result("See the details.", { roles, problems });
    });
  },
});
