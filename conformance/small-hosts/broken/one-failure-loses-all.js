// One failure fails the whole call.
import { smallHost } from "../small-host.js";

export default smallHost({
  delegateAll(requests, call) {
    return Promise.all(requests.map((request) => this.delegate(request, call)));
  },
});
