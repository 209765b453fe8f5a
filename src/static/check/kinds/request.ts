import { basename } from "node:path";
import { namedHost } from "../../../base/descriptions/named-host.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { UsageError } from "../../../base/errors.ts";
import { isFolder, peekJson } from "../../../base/files/paths.ts";
import type { Kind } from "../kind.ts";

export const requestKind: Kind = {
  takes: (path, isFolder) => !isFolder && /\.jsonc?$/i.test(path) && looksLikeRequest(path),
  async check(paths, run) {
    const folder = paths.find(isFolder);
    if (folder) throw new UsageError(`${folder} is a folder. Name the request files, or give a glob.`);
    const { checkJsonFiles } = await import("../json/json-files.ts");
    const { requestFindings } = await import("../json/request-findings.ts");
    return checkJsonFiles(paths, run, {
      name: "request",
      isReadBy: ({ requestFormat }) => requestFormat !== undefined,
      infer: () => ({
        hosts: [namedHost("@henryqw/pi-subagent")],
        reason: "the newest release, which takes every request that 27.0.0 takes",
      }),
      // A host gets a request from a model, and never opens the file.
      readingOf: () => ({ habits: { skipsMark: true, needsUtf8: true } }),
      findings: requestFindings,
    });
  },
};

function looksLikeRequest(path: string): boolean {
  if (/request/i.test(basename(path))) return true;
  const request = peekJson(path);
  if (request) {
    const { mode, tasks, chain, role, task } = request;
    return (
      mode === "direct" || mode === "isolated" || [tasks, chain].some(Array.isArray) || Boolean(role && task)
    );
  }
  const { text = "", decoded = text } = readSource(path);
  return /\bmode\W{1,8}(direct|isolated)\b/.test(decoded);
}
