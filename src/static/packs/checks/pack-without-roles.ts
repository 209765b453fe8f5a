import { join } from "node:path";
import { usualRoleFolders } from "../../../../spec/check-constants.ts";
import { discoveryChannel } from "../../../../spec/profiles/role-packs/protocol.ts";
import type { Finding, Unplaced } from "../../../base/diagnostics/finding.ts";
import { isPresent } from "../../../base/files/paths.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { copiesFor, declaresRoles, offersPi, roleFilesFor } from "../find-pack.ts";
import { installScriptDoubt, stringsAt } from "../read-manifest.ts";
import type { PackToCheck } from "./index.ts";

export function packWithoutRoles({ pack, json, readers }: PackToCheck): Finding[] {
  // A package of skills or commands may need a host, and bring no roles.
  if (pack.rolePaths.length + pack.listeners.length === 0 && !declaresRoles(pack) && offersPi(pack))
    return [];
  const findings = readers.flatMap((reader): Finding[] => {
    const finding = { ...noRolesFinding(reader), ...json.spanAt(["pi"]) };
    // The channel's name may be built at run time, and the code that copies may come from a dependency.
    const hasExtension =
      stringsAt(pack.manifest, "pi.extensions").length > 0 || isPresent(join(pack.folder, "extensions"));
    const mayCopy = hasExtension && !reader.packs && pack.listeners.length === 0 && !declaresRoles(pack);
    if (roleFilesFor(pack, reader).length === 0)
      return [{ ...finding, ...(mayCopy && { severity: "warning" }) }];
    if (reader.packs?.manifestKeys || pack.listeners.length > 0 || copiesFor(pack, reader)) return [];
    const cause = `No extension of the pack ${hasExtension ? "appears to listen" : "listens"} on ${discoveryChannel}.`;
    return [
      {
        ...finding,
        cause,
        severity: hasExtension ? "warning" : "error",
        hint: 'Register the roles from an extension; "rolecall test pack" runs it.',
      },
    ];
  });
  const hint = installScriptDoubt(pack.manifest);
  return hint ? findings.map((finding) => ({ ...finding, severity: "warning", hint })) : findings;
}

export function noRolesFinding({ packs, id }: Reader): Unplaced {
  const found = { code: "pack-without-roles", host: id, effect: "list none of its roles" } as const;
  if (!packs)
    return {
      ...found,
      cause: "This host takes no roles from packs.",
      hint: "Copy the roles into one of its role folders, as an extension can when a session starts.",
    };
  const key = packs.manifestKeys?.at(-1);
  if (key) return { ...found, cause: `The manifest names no folder of roles under "${key}".` };
  return {
    ...found,
    cause: "No role file was found.",
    hint: `Put the roles in ${usualRoleFolders[0]}/, and register that folder from an extension.`,
  };
}
