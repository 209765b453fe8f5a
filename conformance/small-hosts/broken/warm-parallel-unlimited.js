// Only the first parallel call of its process keeps the limit.
import { smallHost } from "../small-host.js";

let calls = 0;

export default smallHost({
  delegateAll(requests, call) {
    return super.delegateAll(requests, { ...call, isWarm: ++calls > 1 });
  },
  child(role, request, call) {
    return super.child(call.isWarm ? { ...role, tools: undefined } : role, request, call);
  },
});
