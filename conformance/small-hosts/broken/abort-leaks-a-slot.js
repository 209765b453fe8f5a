// An aborted call never gives back its slot, so after the third abort every launch is refused as busy.
import { smallHost } from "../small-host.js";

const SLOTS = 3;
// The children of one call share a slot.
const busy = new Set();

export default smallHost({
  async run(child, call) {
    if (!busy.has(call) && busy.size >= SLOTS)
      throw new Error(`${SLOTS} delegations are running. Try again when one has ended.`);
    busy.add(call);
    try {
      return await super.run(child, call);
    } finally {
      if (!call.signal?.aborted) busy.delete(call);
    }
  },
});
