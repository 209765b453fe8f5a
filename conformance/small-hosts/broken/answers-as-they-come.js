// It gives the answers to the tasks in the order in which they end.
import { smallHost } from "../small-host.js";

export default smallHost({
  async delegateAll(requests, call) {
    const answers = [];
    await Promise.all(requests.map(async (request) => answers.push(await this.delegate(request, call))));
    return answers.map((answer, index) => `${requests[index].agent}: ${answer}`);
  },
});
