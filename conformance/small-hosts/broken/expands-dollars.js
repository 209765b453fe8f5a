// It puts the task into a template with `replace`, which expands `$&`.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return { ...child, task: "Task: TASK".replace("TASK", child.task) };
  },
});
