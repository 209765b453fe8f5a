// It listens for an abort only once the child is ready.
import { setTimeout } from "node:timers/promises";
import { smallHost } from "../small-host.js";

export default smallHost({
  async run(child, { signal }) {
    await setTimeout(500);
    const later = new AbortController();
    signal.addEventListener("abort", () => later.abort());
    return super.run(child, later);
  },
});
