// Its tool throws a TypeError at every call.
import { smallHost } from "../small-host.js";

export default smallHost({
  delegate: (request) => request.options.cwd,
});
