// The small host as it is.
import { smallHost } from "../../small-host.js";

export default smallHost();
