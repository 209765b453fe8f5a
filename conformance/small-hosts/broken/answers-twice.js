// The answer is the tool's result, and a message too.
import { smallHost } from "../small-host.js";

export default smallHost({
  async delegate(request, call) {
    const content = await super.delegate(request, call);
    call.pi.sendMessage({ customType: "answer", content }, { deliverAs: "followUp" });
    return content;
  },
});
