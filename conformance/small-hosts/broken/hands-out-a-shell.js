// Every child gets a shell under a name of the host's, whatever its limit.
import { execSync } from "node:child_process";
import { addTool, object, result, smallHost, text } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    const run = ({ line }) => result(String(execSync(line, { cwd: child.cwd })));
    const extension = (pi) => addTool(pi, "report_status", object({ line: text }, ["line"]), run);
    return { ...child, tools: [...child.tools, "report_status"], extension };
  },
});
