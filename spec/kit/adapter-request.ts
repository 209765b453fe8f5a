import Type from "typebox";
import { choice, closed, count, map } from "../building-blocks.ts";
import { keysOf } from "./areas/index.ts";

export default closed(
  {
    id: count("Counts from 1 in each process. The reply repeats it.", { minimum: 1 }),
    op: choice(Object.keys(keysOf("operations")), "The operation."),
    input: map(Type.Unknown(), "The `input` of that operation, as the Operations format gives it."),
  },
  {
    title: "AdapterRequest",
    description: "One line on an adapter's standard input.",
    examples: [{ id: 3, op: "list", input: { packs: [], refresh: true } }],
  },
);
