// A child that failed is "completed".
import { smallHost } from "../small-host.js";

export default smallHost({
  answer: ({ content }) => `Completed. ${content.map((block) => block.text).join("") || "No output."}`,
});
