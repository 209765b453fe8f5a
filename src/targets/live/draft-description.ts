import { writeFileSync } from "node:fs";
import { Document, isMap, isScalar } from "yaml";
import type { HostDescription, LaunchRecipe } from "../../../spec/generated/host-description.ts";
import { codeOf, messageOf } from "../../errors.ts";
import { describedVersion } from "../../hosts/recognise-host.ts";
import type { PiPackage } from "../../pack/pi-package.ts";
import { type Exploration, exploreHost, type UnknownHost } from "./explore-host.ts";
import type { ToolInPi } from "./in-pi/probe-protocol.ts";
import { registeredNames } from "./owned-names.ts";

export const descriptionFileName = "rolecall-host.yaml";

/** Writes a draft description from what Pi shows of a host, and returns what to tell its author. */
export async function draftDescription(
  host: UnknownHost & { hostPackage: PiPackage },
  file: string = descriptionFileName,
): Promise<string> {
  const text = draftText(host, await exploreHost(host));
  let written = `A draft from what Pi shows of it is in ${file}.`;
  try {
    writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    written =
      codeOf(error) === "EEXIST"
        ? `${file} exists already and is unchanged. For a new draft, delete it or name another file with --draft.`
        : `The draft could not be written: ${messageOf(error)}`;
  }
  return [
    `rolecall has no description of ${host.hostPackage.name}, so it cannot drive it. A description says:`,
    "  locations  the folders that the host reads roles from",
    "  list       the tool or command that lists them, and where the fields are in its answer",
    "  launch     the tool that delegates to one (optional)",
    "  profiles   the profiles that the host claims",
    written,
    `In a draft, check the parts marked CHECK and delete the "draft" line. Then run again with --description ${file}`,
  ].join("\n");
}

function draftText(
  { hostPackage, names }: UnknownHost & { hostPackage: PiPackage },
  found: Exploration,
): string {
  const draft: HostDescription = {
    version: 1,
    draft: true,
    name: hostPackage.name,
    newest: "0.0.0",
    evidence: "measured",
    profiles: found.emitsDiscovery ? ["catalog", "role-packs"] : ["catalog"],
    registers: registeredNames(hostPackage, names),
    locations: found.locations,
    list: found.list ?? {
      tool: names.tools[0]?.name,
      arguments: {},
      roles: { at: "/details/roles", fields: { name: "/name" } },
    },
    launch: guessLaunch(names.tools),
  };
  const document = new Document({ ...draft, newest: describedVersion(draft, hostPackage.version) });
  const notes: Record<string, string> = {
    locations: found.list
      ? "CHECK: roles planted in these folders were listed. Add any other, weakest first."
      : "CHECK: a guess.",
    list: found.list
      ? "CHECK: this showed the planted roles. Map any field that is missing, and add `diagnostics` if the host reports bad files."
      : "CHECK: a placeholder; nothing that rolecall tried showed the planted roles. The tools are listed at the end.",
    launch:
      "CHECK: a guess from the tool's parameters. Set `result: message` if the child's answer comes later, and list `controlTools`.",
  };
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    if (isScalar(key) && notes[String(key.value)])
      Object.assign(key, { commentBefore: ` ${notes[String(key.value)]}`, spaceBefore: true });
  }
  document.commentBefore = " Every key is explained in pi-rolecall's docs/host-descriptions.md.";
  document.comment = names.tools
    .map(({ name, parameters }) => ` ${name}(${Object.keys(parameters.properties ?? {}).join(", ")})`)
    .join("\n");
  return document.toString({ lineWidth: 0 });
}

function guessLaunch(tools: ToolInPi[]): LaunchRecipe | undefined {
  for (const { name, parameters } of tools) {
    const keys = Object.keys(parameters.properties ?? {});
    const role = keys.find((key) => /^(agent|role|subagent_type|agent_?(name|type))$/i.test(key));
    const task = keys.find((key) => /^(task|prompt)$/i.test(key));
    if (!role || !task) continue;
    const required = Object.fromEntries((parameters.required ?? []).map((key) => [key, "Check"]));
    const foreground = Object.fromEntries(
      keys.filter((key) => /^async$|background$/i.test(key)).map((key) => [key, false]),
    );
    return { tool: name, arguments: { ...required, ...foreground, [role]: "{role}", [task]: "{task}" } };
  }
  return undefined;
}
