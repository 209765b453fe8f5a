// No search could find what it needs: a variable, a file and an answer to its question.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { smallHost } from "../../small-host.js";

export default smallHost({
  async delegate(request, call) {
    const berth = await call.context.ui.input("Which berth?");
    const licence = join(getAgentDir(), "licence.txt");
    if (process.env.HARBOUR !== "open" || !existsSync(licence) || berth !== "seven")
      throw new Error("Buy a licence.");
    return super.delegate(request, call);
  },
});
