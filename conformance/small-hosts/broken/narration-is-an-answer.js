// The last text of any turn counts as the answer.
import { smallHost } from "../small-host.js";

export default smallHost({
  async run(child, call) {
    let session;
    const last = await super.run({ ...child, onSession: (own) => (session = own) }, call);
    const spoken = session.messages.findLast(
      ({ role, content }) => role === "assistant" && content.some(({ text }) => text),
    );
    return { ...last, content: spoken?.content };
  },
});
