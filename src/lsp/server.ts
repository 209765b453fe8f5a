import {
  type CompletionItem,
  DidChangeWorkspaceFoldersNotification,
  ErrorCodes,
  type Hover,
  InsertTextFormat,
  ResponseError,
} from "vscode-languageserver";
import {
  CodeActionKind,
  createConnection,
  type InitializeResult,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { messageOf } from "../base/errors.ts";
import { codeActions, fixAllKind, forEditor } from "./diagnostics.ts";
import type { FileView } from "./open-files.ts";
import { pathOf, viewOf } from "./open-files.ts";
import { Workspace } from "./workspace.ts";

/** Other open files wait this long after a change, so that a burst costs one round. */
const settleMs = 100;

const capabilities: InitializeResult["capabilities"] = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [" ", ",", '"', "["] },
  hoverProvider: true,
  codeLensProvider: {},
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, fixAllKind] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** Serves one editor on standard input and output, until it leaves. */
export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(() => refreshSoon());
  /** The diagnostics last sent for each open file, as JSON. */
  const sent = new Map<string, string>();
  const client = { refreshesLenses: false, takesSnippets: false, takesMarkdown: false, takesActions: false };
  let isShutDown = false;
  let timer: NodeJS.Timeout | undefined;
  let areLensesStale = false;

  async function publish(document: TextDocument, isEdited: boolean): Promise<void> {
    const { uri, version } = document;
    try {
      const view = await viewOf(document, workspace);
      if (documents.get(uri)?.version !== version) return;
      const diagnostics = view?.diagnostics.map((each) => forEditor(each, document)) ?? [];
      const json = JSON.stringify(diagnostics);
      if (json === (sent.get(uri) ?? "[]") && !(view && isEdited)) return;
      sent.set(uri, json);
      await connection.sendDiagnostics({ uri, version, diagnostics });
    } catch (error) {
      connection.console.error(`${uri} could not be checked: ${messageOf(error)}`);
    }
  }

  function refreshSoon(isFromDisk = true): void {
    areLensesStale ||= isFromDisk;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      for (const document of documents.all()) await publish(document, false);
      if (areLensesStale && client.refreshesLenses)
        connection.sendRequest("workspace/codeLens/refresh").catch(() => undefined);
      areLensesStale = false;
    }, settleMs).unref();
  }

  async function answer<Reply>(
    { uri }: { uri: string },
    reply: (view: FileView, document: TextDocument) => Reply | Promise<Reply>,
  ): Promise<Reply | null> {
    if (isShutDown) throw new ResponseError(ErrorCodes.InvalidRequest, "The server was shut down.");
    const document = documents.get(uri);
    const view = document && (await viewOf(document, workspace));
    return view ? reply(view, document) : null;
  }

  function setUnsaved(uri: string, text?: string): void {
    const path = pathOf(uri);
    if (path !== undefined) workspace.names.setUnsaved(path, text);
    refreshSoon(false);
  }

  connection.onInitialize(({ workspaceFolders, rootUri, capabilities: offered }) => {
    const uris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    workspace.roots = uris.flatMap((uri) => pathOf(uri) ?? []);
    client.refreshesLenses = offered.workspace?.codeLens?.refreshSupport === true;
    client.takesSnippets = offered.textDocument?.completion?.completionItem?.snippetSupport === true;
    client.takesMarkdown = offered.textDocument?.hover?.contentFormat?.includes("markdown") === true;
    client.takesActions = offered.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
    // Without literals, an action could only be a command, and the server has none.
    const codeActionProvider = client.takesActions && capabilities.codeActionProvider;
    return { capabilities: { ...capabilities, codeActionProvider }, serverInfo: { name: "rolecall" } };
  });
  connection.onInitialized(() => {
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) => {
      const pathsOf = (folders: typeof added): string[] => folders.flatMap(({ uri }) => pathOf(uri) ?? []);
      workspace.roots = [
        ...workspace.roots.filter((root) => !pathsOf(removed).includes(root)),
        ...pathsOf(added),
      ];
      workspace.forget();
    });
  });
  connection.onShutdown(() => {
    isShutDown = true;
  });
  documents.onDidChangeContent(({ document }) => {
    setUnsaved(document.uri, document.getText());
    return publish(document, true);
  });
  documents.onDidClose(({ document: { uri } }) => {
    setUnsaved(uri);
    if (sent.delete(uri)) connection.sendDiagnostics({ uri, diagnostics: [] });
  });
  const noteChange = ({ uri }: { uri: string }): void => workspace.noteChange(pathOf(uri) ?? "");
  // A fault here is reported when the file is checked.
  const noteLearning = ({ uri }: { uri: string }): void =>
    void workspace.noteLearning(pathOf(uri) ?? "").catch(() => undefined);
  documents.onDidOpen(({ document }) => noteLearning(document));
  documents.onDidSave(({ document }) => {
    noteLearning(document);
    noteChange(document);
    // It may have been saved in another encoding, which no edit shows.
    refreshSoon(false);
  });
  connection.onDidChangeWatchedFiles(({ changes }) => changes.forEach(noteChange));

  connection.onCompletion(({ textDocument, position }) =>
    answer(textDocument, async (view) => {
      const items = await view.complete(position);
      return client.takesSnippets ? items : items.map(withoutSnippet);
    }),
  );
  connection.onHover(({ textDocument, position }) =>
    answer(textDocument, async (view) => {
      const hover = await view.hover(position);
      return hover && !client.takesMarkdown ? asPlainText(hover) : hover;
    }),
  );
  connection.onCodeLens(({ textDocument }) => answer(textDocument, (view) => view.lenses?.()));
  connection.onCodeAction((params) =>
    answer(params.textDocument, (view, document) =>
      client.takesActions ? codeActions(view, document, params) : [],
    ),
  );

  documents.listen(connection);
  connection.listen();
}

/** The JSON service always writes snippets, whose `$1` an editor without them would insert. */
function withoutSnippet(item: CompletionItem): CompletionItem {
  if (item.insertTextFormat !== InsertTextFormat.Snippet) return item;
  const plain = (snippet: string): string =>
    snippet.replace(/\\(.)|\$\d+|\$\{\d+:([^}]*)\}/g, (_match, escaped, preset) => escaped ?? preset ?? "");
  return {
    ...item,
    insertTextFormat: InsertTextFormat.PlainText,
    insertText: item.insertText && plain(item.insertText),
    textEdit: item.textEdit && { ...item.textEdit, newText: plain(item.textEdit.newText) },
  };
}

function asPlainText({ contents, range }: Hover): Hover {
  const markdown = [contents].flat().map((part) => (typeof part === "string" ? part : part.value));
  // An indented line holds the user's own words.
  const value = markdown
    .join("\n\n")
    .replace(/^ {4}(.*)|\*\*|`|\\(?=\W)/gm, (_match, literal = "") => literal);
  return { contents: { kind: "plaintext", value }, range };
}
