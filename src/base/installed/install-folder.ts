import { join } from "node:path";
import { fileURLToPath } from "node:url";
import hostedGitInfo from "hosted-git-info";
import { resolveTyped } from "../files/paths.ts";

/** The package that an `npm:` source names. */
export function npmNameOf(source: string): string | undefined {
  return /^npm:\s*(@?[^@\s]+)/.exec(source)?.[1];
}

/** Where Pi keeps the package that a source in the settings of `base` names. */
export function installFolder(source: string, base: string, home: string): string {
  const npmName = npmNameOf(source);
  if (npmName) return join(base, "npm", "node_modules", npmName);
  const trimmed = source.trim();
  const repository = repositoryOf(trimmed);
  if (repository) return join(base, "git", repository);
  return resolveTyped(base, pathOf(trimmed), home);
}

function pathOf(source: string): string {
  try {
    return fileURLToPath(source);
  } catch {
    // It is no file URL.
    return source;
  }
}

/** `host/path`, without the ref. Pi asks the same library about the hosts that npm knows. */
function repositoryOf(source: string): string | undefined {
  if (!/^(git:|(https?|ssh):\/\/)/.test(source)) return undefined;
  const address = source.replace(/^git:\s*/, "").replace(/^((?:\w+:\/\/)?[^/]*\/[^@]+)@.*/, "$1");
  const known = hostedGitInfo.fromUrl(address) ?? hostedGitInfo.fromUrl(`https://${address}`);
  if (known) return `${known.domain}/${known.user}/${known.project}`;
  const url = address.includes("://") && URL.parse(address);
  const repository = url ? url.hostname + url.pathname : address.replace(/^git@([^:]+):/, "$1/");
  return repository.replace(/\.git$/, "");
}

export function isRemote(source: string): boolean {
  return (npmNameOf(source) ?? repositoryOf(source.trim())) !== undefined;
}
