import type { SkillSearch } from "../../../spec/dialects/parts/conversion.ts";
import { allHosts } from "../../base/descriptions/named-host.ts";
import { packageNameOf } from "../../base/descriptions/resolve-host.ts";
import { extensionTexts, registeredTools } from "../../base/installed/extension-texts.ts";
import { resourcesOf } from "../../base/installed/pi-resources.ts";
import { skillsOfPackage } from "../../base/installed/skills.ts";
import { once, oncePer } from "../../base/once.ts";
import { stemOf } from "../roles/check-role.ts";
import { splitNames } from "../roles/dialects/lists.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import type { Shipped } from "../roles/file-on-host.ts";
import { neededPackages } from "./dependencies.ts";
import { type Pack, roleFilesFor } from "./find-pack.ts";
import { readingOn } from "./pack-roles.ts";

export const shippedBy = oncePer((pack: Pack): Shipped => {
  const { folder, copied } = pack;
  const hosts = allHosts().map(packageNameOf);
  const needsOthers = neededPackages(pack).some((name) => /\bpi\b/.test(name) && !hosts.includes(name));
  const extensions = (): string[] => resourcesOf("extensions", { folder }).map(({ path }) => path);
  // An extension can copy skills too, or give Pi more of them while it runs.
  const addsSkills = once(() =>
    [...extensionTexts(extensions()).values()].some(
      (text) => text.includes("resources_discover") || (copied.length > 0 && /["'`/]skills["'`/]/.test(text)),
    ),
  );
  return {
    needsOthers,
    roles: once((reader: Reader) =>
      roleFilesFor(pack, reader).flatMap((file) => {
        // A file that is refused has a finding of its own.
        const { name = stemOf(file), frontmatter } = readingOn(file, reader) ?? {};
        const others = ["name", "aliases", "alias"].map(
          (key) => reader.keys.has(key) && frontmatter?.fields.get(key),
        );
        return [name, ...others.flatMap((value) => splitNames(value || undefined, reader) ?? [])];
      }),
    ),
    skills: once((search: SkillSearch) => ({
      names: skillsOfPackage(search, folder),
      isWhole: !needsOthers && !addsSkills(),
    })),
    tools: once(() => registeredTools(extensions())),
  };
});
