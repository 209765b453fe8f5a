// It passes on only the id of a model, which two providers may share.
import { smallHost } from "../small-host.js";

export default smallHost({
  child(role, request, call) {
    const child = super.child(role, request, call);
    return {
      ...child,
      model: call.context.modelRegistry.getAvailable().find(({ id }) => id === child.model.id),
    };
  },
});
