// It has folders and keys of its own, reads them as it loads, and offers no tool while one file is bad.
import { homedir } from "node:os";
import { join } from "node:path";
import { smallHost } from "../../small-host.js";

export default smallHost({
  folders: () => [join(homedir(), ".config/crew/members"), join(process.cwd(), ".crew")],
  parse(source) {
    const role = super.parse(source);
    if (!role.badge) throw new Error('missing "badge"');
    return role;
  },
  limit: ({ may_use: tools }) => tools?.map(String),
  roles() {
    return this.loaded;
  },
  register(pi) {
    this.loaded = super.roles();
    const problem = this.loaded.find((role) => role.problem)?.problem;
    if (problem)
      pi.on("session_start", () => {
        throw new Error(problem);
      });
    else super.register(pi);
  },
});
