import Type from "typebox";
import { choice, closed, flag, list, names, optional } from "../../building-blocks.ts";
import { type Area, noArguments, operation } from "./area.ts";

const discoverInput = {
  apiVersion: optional(
    Type.Unknown({ description: "The request's version. Left out, the request has none." }),
  ),
  during: optional(
    choice(
      ["shutdown"],
      "Ask right after the pack's `session_shutdown` handlers ran, before Pi drops its listeners.",
    ),
  ),
  after: optional(
    choice(
      ["reload", "new-session", "requests", "install"],
      "Ask once Pi has done this, once the pack has had other requests in this session, or once it is installed as published.",
    ),
  ),
};

const Answers = closed(
  {
    registrations: list(
      closed(
        {
          value: Type.String({ description: "The value, as text." }),
          type: Type.String({ description: "Its type: `string`, `URL` and so on." }),
          late: flag("It came after the emit returned."),
        },
        { title: "Registration", description: "One call of `register`." },
      ),
      "The calls, in order.",
    ),
    errors: names("What the listener threw."),
  },
  { title: "Answers", description: "How a pack answered one discovery request." },
);

const Resources = closed(
  { extensions: names("Extension files."), skills: names("Skill files.") },
  { title: "Resources", description: "What Pi finds in the pack." },
);

const Problems = closed(
  { problems: names("One sentence each.") },
  { title: "Problems", description: "What is wrong; empty if nothing is." },
);

export const packArea: Area = {
  steps: {
    discover: closed(discoverInput, { description: "Emit a discovery request at the pack under test." }),
    resources: noArguments("Ask Pi which files of the pack it loads, without loading them."),
    listWithHost: noArguments("List the roles through the first host installed beside the pack."),
    childScope: noArguments("Start a child Pi as a host would, and look for the pack in it."),
    collisions: noArguments("Compare the names that the pack and the other packages take."),
  },
  expectations: {
    registrations: list(
      choice(["none", "some", "synchronous", "absolute", "existing", "same", "portable"], "A property."),
      "What holds for the pack's calls of `register`.",
    ),
    pack: choice(
      [
        "roles-listed",
        "roles-read-as-meant",
        "imports-no-host",
        "role-free-host-peer",
        "pi-peer",
        "publishes-roles",
        "publishes-skills",
        "publishes-code",
        "in-child-scope",
        "no-collisions",
        "loads-once-installed",
        "manifest-paths",
        "names-no-own-folder",
        "follows-agent-folder",
        "delivers-every-role",
        "roles-start",
        "tools-as-meant",
        "prompt-as-meant",
        "skills-as-meant",
        "model-as-meant",
        "thinking-as-meant",
      ],
      "What holds for the pack.",
    ),
  },
  operations: {
    discover: operation("Packs only: one discovery request.", discoverInput, Answers),
    resources: operation("Packs only: what Pi finds in the pack.", {}, Resources),
    childScope: operation("Packs only: what a child Pi misses of the pack.", {}, Problems),
    collisions: operation("Packs only: the names that clash with the other packages.", {}, Problems),
  },
};
