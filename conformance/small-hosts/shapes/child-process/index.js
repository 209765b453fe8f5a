// Each child is a Pi process of its own.
import { runAsProcess } from "../../children.js";
import { smallHost } from "../../small-host.js";

export default smallHost({
  run: (child, { signal }) => runAsProcess(child, signal),
});
