// It runs its children in the background, and has every control.
import { hostWithControls } from "../../controls.js";

export default hostWithControls();
