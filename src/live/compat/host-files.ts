import { join } from "node:path";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import type { Places } from "../../base/files/paths.ts";
import type { SetUpCopy } from "../set-up/copy.ts";
import type { Member } from "../set-up/member.ts";

/** A description's path template as a real path. Without `folders`, only a file inside the package has one. */
export function realPathOf(
  template: string,
  member: Pick<Member, "folder">,
  folders?: Places,
): string | undefined {
  const [, base = "", rest = ""] = template.match(/^\{(\w+)\}(.*)$/) ?? [];
  const root = { ...folders, package: member.folder }[base];
  return root && join(root, rest);
}

/** Takes the role files that any described host would read, and the config and state of these hosts. */
export function takeHostFiles(copy: SetUpCopy, members: Member[], folders: Places): void {
  const hosts = members.flatMap(({ host }) => host ?? []);
  const real = (template: string): string[] =>
    template.startsWith("{package}") ? [] : [realPathOf(template, { folder: "" }, folders) ?? []].flat();
  const locations = [...describedHosts, ...hosts].flatMap((host) => host.locations.map(({ path }) => path));
  for (const folder of new Set(locations.flatMap(real))) copy.takeRoles(folder);
  for (const file of hosts.flatMap(({ files }) => Object.values(files ?? {})).flatMap(real))
    copy.takeFile(file);
}
