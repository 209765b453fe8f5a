// Only the details of a launch's result hold its id.
import { hostWithControls } from "../controls.js";
import { result } from "../small-host.js";

export default hostWithControls({ begun: ({ id }) => result("It has begun.", { id }) });
