import Type from "typebox";
import { discoveryApiVersion, discoveryChannel } from "../protocol.ts";

export default Type.Object(
  {
    apiVersion: Type.Literal(discoveryApiVersion, {
      description: "A pack ignores a request with any other value.",
    }),
    register: Type.Unknown({
      description:
        "A function of one absolute path, to a `.md` file or a folder of them. It returns nothing, never throws, needs no `this`, and counts only until the emit returns.",
    }),
  },
  {
    title: "DiscoveryRequest",
    description: `What a host emits on \`${discoveryChannel}\` each time it needs the roles of packs.`,
    examples: [{ apiVersion: 1, register: "(path) => void" }],
  },
);
