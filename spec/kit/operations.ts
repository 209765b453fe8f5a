import { closed } from "../building-blocks.ts";
import { keysOf } from "./areas/index.ts";

export default closed(keysOf("operations"), {
  title: "Operations",
  description:
    "The abstract operations that cases ask of a target, each with its input and its normalised observation.",
  examples: [
    {
      list: {
        input: { packs: [], refresh: true },
        output: { roles: [{ name: "reader", source: "user", tools: ["read"] }], diagnostics: [] },
      },
    },
  ],
});
