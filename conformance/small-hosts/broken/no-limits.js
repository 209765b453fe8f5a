// It has no tool limits at all.
import { smallHost } from "../small-host.js";

export default smallHost({
  limit: () => undefined,
});
