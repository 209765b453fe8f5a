import { readFileSync, writeFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { messageOf, UsageError } from "../base/errors.ts";
import { printable } from "../base/printable.ts";
import { didYouMean } from "../base/suggest.ts";
import { tableLines } from "../report/diagnostics-text.ts";
import { examples } from "./help.ts";
import { print } from "./output.ts";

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
    .command("vsix")
    .summary("write the VS Code package")
    .description("Write the VS Code package, which holds this rolecall's language server.")
    .argument("[file]", "where to write it", "rolecall.vsix")
    .addHelpText("after", `${examples("vsix")}\n  code --install-extension rolecall.vsix`)
    .action(runVsix);

  program
    .command("schema")
    .summary("print a JSON Schema")
    .description("Print the JSON Schema (draft-07) of a config, a request, a role dialect or a report.")
    .argument("[name]", "its name (default: list them all)")
    .option("--path", "print where the schema's file is, for an editor's settings")
    .addHelpText("after", examples("schema", "schema settings > settings.schema.json"))
    .action(runSchema);
}

async function runVsix(file: string): Promise<void> {
  if (!file.endsWith(".vsix")) throw new UsageError(`${file} does not end in .vsix, as VS Code requires.`);
  const content = (await import("../lsp/vscode-package.ts")).vscodePackage();
  try {
    writeFileSync(file, content);
  } catch (error) {
    throw new UsageError(`${file} cannot be written: ${messageOf(error)}`);
  }
  print(`Wrote ${printable(file)}. Give it to "code --install-extension".`);
}

async function runSchema(name: string | undefined, { path }: { path?: boolean }): Promise<void> {
  const { publishedSchema, schemaNames, schemaPath } = await import("../base/formats/published-schemas.ts");
  const names = schemaNames();
  if (name === undefined) {
    const summaryOf = (each: string): string => publishedSchema(each).description?.split(/(?<=\.) /)[0] ?? "";
    const rows = names.map((each) => [each, path ? schemaPath(each) : summaryOf(each)]);
    print(tableLines(rows).join("\n"));
    return;
  }
  const chosen = name.replace(/\.json$/, "");
  if (!names.includes(chosen)) {
    throw new UsageError(
      `"${name}" is not a schema.${didYouMean(chosen, names)} The schemas are: ${names.join(", ")}.`,
    );
  }
  process.stdout.write(path ? `${schemaPath(chosen)}\n` : readFileSync(schemaPath(chosen), "utf8"));
}
