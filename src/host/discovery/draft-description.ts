import { writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { Document, isMap, isScalar, stringify } from "yaml";
import type { HostDescription, LaunchRecipe } from "../../../spec/generated/host-description.ts";
import { describedVersion } from "../../descriptions/recognise-host.ts";
import { codeOf, messageOf } from "../../errors.ts";
import { realPath } from "../../files/paths.ts";
import type { PiPackage } from "../../installed/pi-package.ts";
import { registeredNames } from "../../pi/owned-names.ts";
import { hasTmux } from "../../pi/private-tmux.ts";
import { printable } from "../../printable.ts";
import { type Exploration, exploreHost, type UnknownHost } from "./explore-host.ts";
import { exploreLaunch, guessLaunch, type LaunchTrial } from "./explore-launch.ts";

export const descriptionFileName = "rolecall-host.yaml";

/** Writes a draft description from what Pi shows of a host, and returns what to tell its author. */
export async function draftDescription(
  host: UnknownHost & { hostPackage: PiPackage },
  file: string = descriptionFileName,
): Promise<string> {
  const { setup, session, hostPackage, names } = host;
  const found = await exploreHost(host);
  await session.process.stop();
  const guess = guessLaunch(names.tools);
  const launch =
    guess &&
    (found.listedRole
      ? await exploreLaunch(setup, hostPackage, guess, found.listedRole)
      : { recipe: guess, problem: "No role was listed, so none was launched." });

  const isBesideManifest =
    realPath(dirname(file)) === hostPackage.folder && basename(file) === descriptionFileName;
  return [
    `${hostPackage.name} was not tested, because its description is still to be drafted and checked. A description says how to drive a host:`,
    `  locations  the folders that it reads roles from: ${found.list ? found.locations.map(({ path }) => path).join(", ") : "not found"}`,
    `  list       how it lists them: ${found.list ? (found.list.tool ?? found.list.definition) : "not found"}`,
    `  launch     how it delegates to one (optional): ${launch && !launch.problem ? launch.recipe.tool : "not found"}`,
    writeDraft(file, draftText(host, found, launch)),
    `Check its parts marked CHECK, delete its "draft" line if it has one, and run this again${isBesideManifest ? "." : ` with --description ${file}`}`,
  ].join("\n");
}

function writeDraft(file: string, text: string): string {
  try {
    writeFileSync(file, text, { flag: "wx" });
    return `A draft is in ${file}.`;
  } catch (error) {
    return codeOf(error) === "EEXIST"
      ? `${file} exists already and is unchanged. For a new draft, delete it or name another file with --draft.`
      : `The draft could not be written: ${messageOf(error)}`;
  }
}

function draftText(
  { hostPackage, names }: UnknownHost & { hostPackage: PiPackage },
  found: Exploration,
  launch: LaunchTrial | undefined,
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
    // A recipe that does not work would fail the host for rolecall's wrong guess.
    launch: launch?.problem ? undefined : launch?.recipe,
  };
  const document = new Document({ ...draft, newest: describedVersion(draft, hostPackage.version) });
  const notes: Record<string, string> = {
    locations: found.list
      ? "CHECK: roles planted in these folders were listed. Add any other, weakest first."
      : "CHECK: a guess.",
    list: found.list
      ? `CHECK: this showed the planted roles. Map any field that is missing.${found.list.diagnostics ? "" : " Planted bad files drew no complaint: without `diagnostics`, the host is judged as silent."}`
      : "CHECK: a placeholder; nothing that rolecall tried showed the planted roles. The tools are listed at the end.",
    launch:
      "CHECK: this launched a planted role, and its answer came back. `controlTools` excuses tools beyond a role's limit.",
  };
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    if (isScalar(key) && notes[String(key.value)])
      Object.assign(key, { commentBefore: ` ${notes[String(key.value)]}`, spaceBefore: true });
  }
  document.commentBefore = " Every key is explained in pi-rolecall's docs/host-descriptions.md.";
  document.comment = [
    ...(launch?.problem ? failedLaunch(launch.recipe, launch.problem) : []),
    "The host's tools:",
    ...names.tools.map(
      ({ name, parameters }) => `${name}(${Object.keys(parameters.properties ?? {}).join(", ")})`,
    ),
  ]
    .map((line) => ` ${line}`)
    .join("\n");
  return document.toString({ lineWidth: 0 });
}

function failedLaunch(recipe: LaunchRecipe, problem: string): string[] {
  return [
    "CHECK: this guess gave no child's answer. Until it is mended and uncommented, launches are not observable.",
    printable(problem.replace(/\s+/g, " ").slice(0, 400)),
    ...(recipe.multiplexer && !hasTmux() ? ["tmux is not installed."] : []),
    ...stringify({ launch: recipe }).split("\n"),
  ];
}
