import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { bin } from "../bench/measure.ts";

const usualCapabilities = {
  workspace: { workspaceFolders: true },
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
  },
};

/** A small editor for a project, talking to the built `rolecall lsp --stdio`. */
export async function startEditor(project, args = [bin, "lsp", "--stdio"], capabilities = usualCapabilities) {
  const home = join(project, "no-home");
  const env = { ...process.env, HOME: home, USERPROFILE: home, PI_CODING_AGENT_DIR: "" };
  const server = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const latest = new Map();
  const waiting = new Set();
  const logged = [];
  connection.onNotification("window/logMessage", ({ message }) => logged.push(message));
  connection.onNotification("textDocument/publishDiagnostics", (published) => {
    latest.set(published.uri, published);
    for (const wake of waiting) wake();
  });
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: pathToFileURL(project).href,
    capabilities,
  });
  await connection.sendNotification("initialized", {});

  const until = (find) =>
    new Promise((resolve) => {
      const wake = () => {
        const found = find();
        if (!found) return;
        waiting.delete(wake);
        resolve(found);
      };
      waiting.add(wake);
      wake();
    });

  function open(file, text) {
    const uri = pathToFileURL(join(project, file)).href;
    const document = TextDocument.create(uri, "", 1, text);
    const textDocument = { uri };
    const ask = (method, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument, ...params });
    const after = (marker) => document.positionAt(document.getText().indexOf(marker) + marker.length);
    const change = (...contentChanges) => {
      TextDocument.update(document, contentChanges, document.version + 1);
      connection.sendNotification("textDocument/didChange", {
        textDocument: { uri, version: document.version },
        contentChanges,
      });
    };
    connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri, languageId: "", version: 1, text },
    });
    return {
      document,
      change,
      published: () => latest.get(uri),
      /** Waits for diagnostics of the present text that pass the test. */
      diagnostics: (passes = (_codes) => true) =>
        until(() => {
          const { version, diagnostics } = latest.get(uri) ?? {};
          return version === document.version && passes(diagnostics.map(({ code }) => code)) && diagnostics;
        }),
      completeAfter: (marker) => ask("completion", { position: after(marker) }),
      hoverAfter: async (marker) => (await ask("hover", { position: after(marker) }))?.contents,
      lenses: async () => (await ask("codeLens"))?.map(({ command }) => command.title),
      actions: (range, only) => ask("codeAction", { range, context: { diagnostics: [], only } }),
      apply: (edit) => {
        const { range, newText } = edit.changes?.[uri][0] ?? edit;
        change({ range, text: newText });
        return document.getText();
      },
      close: () => connection.sendNotification("textDocument/didClose", { textDocument }),
    };
  }

  async function stop() {
    await connection.sendRequest("shutdown");
    await connection.sendNotification("exit");
    const [code] = await once(server, "close");
    connection.dispose();
    if (code !== 0 || logged.length > 0)
      throw new Error(`The server ended with ${code}. ${logged.join("\n")}`);
  }
  return { open, stop, connection };
}
