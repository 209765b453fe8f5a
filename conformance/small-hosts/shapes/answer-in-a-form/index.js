// A child must answer with a JSON object, of which its prompt shows an example.
import { smallHost } from "../../small-host.js";

export default smallHost({
  child(role, request, call) {
    const prompt = `${role.prompt}\nEnd with JSON such as {"status": "done", "summary": "What you found"}`;
    return super.child({ ...role, prompt }, request, call);
  },
  answer(message) {
    const said = super.answer(message);
    return said.startsWith("{") ? JSON.parse(said).summary : "The child broke the contract.";
  },
});
