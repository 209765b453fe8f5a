import { choice, closed, formatVersion, optional, text } from "../../../building-blocks.ts";
import { thinkingLevels } from "../../catalog/vocabulary.ts";
import { ModelClass } from "../request-parts.ts";

const Route = closed(
  {
    model: text("The model, as `provider/id`.", { pattern: "^[^/\\s]+/\\S+$" }),
    thinking: optional(choice(thinkingLevels, "Its thinking level. Default: the parent's.")),
  },
  { title: "Route", description: "Where one class of task goes." },
);

const classes = (ModelClass as { enum: string[] }).enum;

export default closed(
  {
    version: formatVersion(1),
    defaultClass: optional(
      choice(classes, "The class of a task when neither it nor its Role has one.", { default: "fast" }),
    ),
    routes: optional(
      closed(Object.fromEntries(classes.map((name) => [name, optional(Route)])), {
        description: "A class without a route uses the parent's model.",
      }),
    ),
  },
  {
    title: "DirectHostSettings",
    description:
      "`rolecall-direct/settings.json` in Pi's agent folder: the model routes of `reference:direct`.",
    examples: [{ version: 1, routes: { frontier: { model: "my-provider/large", thinking: "high" } } }],
  },
);
