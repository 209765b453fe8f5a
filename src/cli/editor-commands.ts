import { type Command, Option } from "commander";
import { examples } from "./examples.ts";

export function addEditorCommands(program: Command): void {
  program
    .command("lsp")
    .summary("run the language server")
    .description("Give an editor the diagnostics of check, with completion, hover text and fixes.")
    .option("--stdio", "speak on standard input and output (the only transport)")
    // Some clients add this; the library reads it, and ends with that process.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .addHelpText("after", examples("lsp --stdio"))
    .action(async () => (await import("../lsp/server.ts")).serve());

  program
    .command("schema")
    .summary("print a JSON Schema")
    .description("Print the JSON Schema (draft-07) of a config, a request, a role dialect or a report.")
    .argument("[name]", "its name (default: list them all)")
    .option("--path", "print where the schema's file is, for an editor's settings")
    .addHelpText("after", examples("schema", "schema settings > settings.schema.json"))
    .action(async (name, flags) => (await import("./schema-action.ts")).runSchema(name, flags));
}
