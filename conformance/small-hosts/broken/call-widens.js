// The call's tools replace the role's.
import { hostWithControls } from "../controls.js";

export default hostWithControls({
  narrowed: (_allowed, asked) => asked,
});
