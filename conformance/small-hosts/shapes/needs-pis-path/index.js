// A variable must hold the path of Pi, and the refusal names it.
import { existsSync } from "node:fs";
import { smallHost } from "../../small-host.js";

export default smallHost({
  run(child, call) {
    if (!existsSync(process.env.CREW_PI_BIN ?? "")) throw new Error("Set CREW_PI_BIN to the path of Pi.");
    return super.run(child, call);
  },
});
