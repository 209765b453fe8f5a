import Type from "typebox";
import { closed, flag, list, map, names, optional, text } from "../../building-blocks.ts";
import { type Area, noArguments, operation } from "./area.ts";

const GivenPackage = closed(
  {
    fixture: text("A folder in conformance/fixtures, or `pi-example` for the example in Pi's own package."),
    manifest: optional(map(Type.Unknown(), "Keys that replace those of the fixture's package.json.")),
    real: optional(
      text(
        "The fixture stands in for the package of its name. One given with --with is used instead if its version is in this range.",
      ),
    ),
    config: optional(map(Type.Unknown(), "Written to the file that the host's description calls `config`.")),
    state: optional(map(Type.Unknown(), "Written to the file that it calls `state`.")),
  },
  { title: "GivenPackage", description: "One package of a combination." },
);

const Reported = closed(
  {
    code: text("The diagnostic's code."),
    combination: optional(text("The known combination that it matches.")),
    mentions: optional(names("Texts that the diagnostics with that code hold between them.")),
  },
  { title: "Reported", description: "A diagnostic of `compat`." },
);

const Combined = closed(
  {
    diagnostics: list(
      closed({
        code: text("Its code."),
        combination: optional(text("Its known combination.")),
        message: text("Its message."),
      }),
      "What `compat` reports.",
    ),
    packRoles: names("The roles that a host lists under a pack's name."),
  },
  { title: "Combined", description: "What loading the packages together showed." },
);

const toolCall = { tool: text("The tool."), arguments: map(Type.Unknown(), "Its arguments.") };

export const combinationsArea: Area = {
  given: { packages: list(GivenPackage, "The packages of a known combination, in load order.") },
  steps: {
    combine: noArguments("Load the packages together, as `compat` does."),
    useTool: closed(toolCall, { description: "Call a tool of one of the packages." }),
  },
  expectations: {
    reports: list(Reported, "`compat` reports each."),
    reportsNo: names("It reports none of these codes."),
    packRoles: names("Exactly these roles are listed under a pack's name."),
    toolFails: text("The tool gives an error that holds this text."),
  },
  operations: {
    combine: operation(
      "Combinations only: load these folders together.",
      { folders: names("The packages.") },
      Combined,
    ),
    useTool: operation(
      "Combinations only: call a tool.",
      { folders: names("The packages."), ...toolCall },
      closed(
        { text: Type.String({ description: "The result." }), isError: flag("Whether it is an error.") },
        { title: "ToolAnswer", description: "A tool's result." },
      ),
    ),
  },
};
