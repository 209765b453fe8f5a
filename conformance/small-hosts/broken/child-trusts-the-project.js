// Its child loads extensions with Pi's defaults, which trust any project, and never starts them.
import { smallHost, steps } from "../small-host.js";

export default smallHost({ run: (child, call) => steps.run({ ...child, loadsExtensions: true }, call) });
