import type { Finding } from "../../../base/diagnostics/finding.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { givenTools } from "../dialects/read-role.ts";
import type { KeyOnHost } from "../file-on-host.ts";
import { withheldBy } from "../limits.ts";
import { listForms, rewrites } from "../rewrite.ts";
import { inPiSpelling, knownSpelling, nameSpan, strangeToolNames } from "../tool-names.ts";
import { failureWithoutTool } from "./unknown-tool.ts";

export function toolNameCase(onHost: KeyOnHost): Finding[] {
  const { entry, list, outline, role, reader, reading } = onHost;
  const miscased = new Set(strangeToolNames(onHost).filter((name) => knownSpelling(name, reader)));
  const [first] = miscased;
  if (first === undefined || !list) return [];

  const failure = failureWithoutTool(reader);
  const given = givenTools(reading, reader);
  const spelt = inPiSpelling([...miscased], onHost);
  const isIdle =
    !failure && spelt.every((tool) => given.includes(tool) || withheldBy(role.limits, [tool]).size > 0);
  return [
    {
      code: "tool-name-case",
      key: entry.key,
      ...nameSpan(first, entry, outline.text),
      cause: `Tool names are case-sensitive, so ${listed([...miscased])} will match nothing.`,
      effect: failure ? `${failure} ${quoted(reading.name)}` : "start the child without those tools",
      ...(isIdle && { severity: "warning", effect: "pass over those names" }),
      stopsRole: failure !== undefined,
      repairs: rewrites(entry, outline, listForms(inPiSpelling(list.names, onHost))),
    },
  ];
}
