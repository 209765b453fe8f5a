import { basename, dirname } from "node:path";
import { getLocation } from "jsonc-parser";
import { getLanguageService } from "vscode-json-languageservice";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { settingsFileName } from "../../spec/check-constants.ts";
import type { Diagnostic } from "../../spec/generated/check-report.ts";
import { withSeverities } from "../base/diagnostics/project-settings.ts";
import { disk, withUnsaved } from "../base/diagnostics/source.ts";
import { publishedSchema } from "../base/formats/published-schemas.ts";
import { installedHosts } from "../base/installed/installed-hosts.ts";
import { catalogReport } from "../static/catalog/list-roles.ts";
import type { Run } from "../static/check/kind.ts";
import { isHostsConfig } from "../static/check/kinds/config.ts";
import { kinds } from "../static/check/kinds/index.ts";
import { ownConfigAt } from "../static/check/kinds/own-configs.ts";
import { piSettingsKind, setUpAt } from "../static/check/kinds/pi-settings.ts";
import type { FileView } from "./open-files.ts";
import type { FolderFacts } from "./workspace.ts";

/** Undefined for JSON that is neither rolecall's nor a host's. */
export async function jsonView(
  document: TextDocument,
  path: string,
  { run }: FolderFacts,
): Promise<FileView | undefined> {
  if (basename(path) === settingsFileName) return withSchema("settings", document, []);
  const text = document.getText();
  if (piSettingsKind.takes(path, false, run)) return piSettingsView(document, path, run);
  const kind = isHostsConfig(path, run) ? "config" : isRequest(path, text) ? "request" : undefined;
  if (!kind) return undefined;
  const [result] = await kinds[kind].check([path], { ...run, files: withUnsaved(new Map([[path, text]])) });
  const [host] = result?.selection.hosts ?? [];
  const schema = kind === "config" ? (ownConfigAt(path, run) ?? host?.config)?.format : host?.requestFormat;
  if (!result || !schema) return undefined;
  const view = withSchema(schema, document, withSeverities(result.diagnostics, run.settings));
  return { ...view, kind: kinds[kind] };
}

async function piSettingsView(document: TextDocument, path: string, run: Run): Promise<FileView | undefined> {
  const files = withUnsaved(new Map([[path, document.getText()]]));
  const setUp = setUpAt(dirname(path), run);
  // Text that is being typed installs nothing, so the saved file decides on the host.
  const hosts = run.selection?.hosts ?? installedHosts(setUp).map(({ host }) => host);
  const host = hosts.find(({ name, learnt }) => name === "pi-subagents" && !learnt);
  if (!host) return undefined;
  const [result] = await piSettingsKind.check([path], { ...run, files });
  const { roles } = await catalogReport(disk, host, setUp, []);
  const names = { properties: Object.fromEntries(roles.map(({ name }) => [name, { type: "object" }])) };
  const withNames = { properties: { subagents: { properties: { agentOverrides: names } } } };
  return withSchema(
    "pi-subagents-settings",
    document,
    withSeverities(result?.diagnostics ?? [], run.settings),
    [withNames],
  );
}

/** Many programs have a list of tasks, so this asks for more evidence than `check` does. */
function isRequest(path: string, text: string): boolean {
  if (/\.request\.json$/i.test(path)) return true;
  // Not parsed, because a file that is being typed is seldom whole.
  const mode = text.search(/"mode"\s*:\s*"direct"/);
  return (
    mode >= 0 && /"(role|task|tasks|chain)"\s*:/.test(text) && getLocation(text, mode + 1).path.length === 1
  );
}

/** The schema gives completion and hover text. The diagnostics stay those of `check`. */
function withSchema(
  name: string,
  document: TextDocument,
  diagnostics: Diagnostic[],
  allOf: object[] = [],
): FileView {
  const open = () => {
    // Without a request service it fetches nothing, whatever a `$schema` in the file names.
    const service = getLanguageService({});
    service.configure({
      schemas: [{ uri: `rolecall:${name}`, fileMatch: ["*"], schema: { ...publishedSchema(name), allOf } }],
    });
    return { service, json: service.parseJSONDocument(document) };
  };
  return {
    diagnostics,
    async complete(position) {
      const { service, json } = open();
      const items = (await service.doComplete(document, position, json))?.items ?? [];
      return items.filter(({ label }) => label !== "$schema");
    },
    async hover(position) {
      const { service, json } = open();
      return service.doHover(document, position, json);
    },
  };
}
