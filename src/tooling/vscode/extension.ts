import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  // The server comes with the extension and runs on VS Code's own Node, so no code of the workspace is run.
  const server = { module: context.asAbsolutePath("dist/vscode-server.js"), transport: TransportKind.stdio };
  client = new LanguageClient("rolecall", "rolecall", server, {
    documentSelector: ["markdown", "json"].map((language) => ({ scheme: "file", language })),
  });
  await client.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
