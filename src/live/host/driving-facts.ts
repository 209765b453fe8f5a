// What a run took to be true of its host: a few lines for the report, or a description file.
import { writeFileSync } from "node:fs";
import { Document, isMap, stringify } from "yaml";
import type { FurtherCall, ListRecipe, ModeRecipe } from "../../../spec/generated/host-description.ts";
import type { DrivingFact } from "../../../spec/generated/test-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { codeOf, messageOf } from "../../base/errors.ts";
import type { Identity } from "../../base/installed/identity.ts";
import { inWords } from "../../base/phrases.ts";
import { roleFileContent, toolsKeyOf } from "./role-text.ts";

const inline = (value: unknown): string => stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim();
const callText = ({ tool, arguments: args = {} }: FurtherCall): string => `${tool} ${inline(args)}`;

function answerText({ result = "tool", collect }: ModeRecipe): string {
  if (collect) return `fetched with ${collect.tool}`;
  return {
    tool: "in the tool's result",
    message: "later, as a message",
    unknown: "by no way that was found",
  }[result];
}

function listText({ tool, command, definition }: ListRecipe): string {
  return tool ?? command ?? (definition ? `the description of ${definition}` : "the parent's prompt");
}

/** Each topic, with the part of a description that it rests on and that part in words. */
const topics: [
  topic: string,
  part: (host: Partial<Host>) => unknown,
  text: (host: Host) => string | undefined,
][] = [
  [
    "launch",
    ({ launch }) => launch?.arguments,
    ({ launch }) =>
      launch && [...(launch.before ?? []), launch, ...(launch.after ?? [])].map(callText).join(", then "),
  ],
  [
    "answer",
    ({ launch }) => launch && (launch.result ?? "tool"),
    ({ launch }) =>
      launch &&
      `${answerText(launch)}${launch.answerInFile ? ", as the path of a file" : ""}${launch.finishTool ? `, once the child calls ${launch.finishTool}` : ""}`,
  ],
  [
    "panes",
    ({ launch }) => launch?.multiplexer ?? launch?.standIn,
    ({ launch }) => launch?.multiplexer ?? (launch?.standIn && "a stand-in for herdr"),
  ],
  [
    "folders",
    ({ locations }) => locations,
    ({ locations, launch, refresh, list, projectEnv }) => {
      const needed = launch?.projectArguments ?? projectEnv;
      const scope = needed ? ` with ${inline(needed)}` : "";
      const paths = locations.map(({ layer, path }) => `${path}${layer === "project" ? scope : ""}`);
      const need = refresh ?? list?.refresh ?? "none";
      return (
        paths.join(", ") + (need === "none" ? "" : `; a change is seen after a ${need.replace("-", " ")}`)
      );
    },
  ],
  [
    "role file",
    ({ write, locations }) => write?.template ?? write?.extraLines ?? (locations && "usual"),
    ({ write = {}, locations }) => {
      const text = String(roleFileContent({ name: "NAME", description: "…", tools: ["grep", "ls"] }, write));
      const lines = text
        .split("---\n")[1]
        ?.trim()
        .replace(/\n(?= )/g, "")
        .replaceAll("\n", "; ");
      return locations.length > 0
        ? `${lines} (the limit is ${write.otherLimit?.line.split(":")[0] ?? toolsKeyOf(write)})`
        : undefined;
    },
  ],
  [
    "other keys",
    ({ write }) => write?.keys,
    ({ write }) =>
      Object.values(write?.keys ?? {})
        .sort()
        .join("; ")
        .replaceAll("\n", ", "),
  ],
  ["control tools", ({ launch }) => launch?.controlTools, ({ launch }) => launch?.controlTools?.join(", ")],
  [
    "unproved tools",
    ({ launch }) => launch?.unprovedTools,
    ({ launch }) => launch?.unprovedTools?.join(", "),
  ],
  [
    "other modes",
    ({ launch }) => launch?.modes,
    ({ launch }) => inWords(Object.keys(launch?.modes ?? {}).sort()),
  ],
  [
    "controls",
    ({ launch }) => launch?.controls,
    ({ launch }) => inWords(Object.keys(launch?.controls ?? {}).sort()),
  ],
  ["listing", ({ list }) => list, ({ list, launch }) => (list ? listText(list) : launch && "none")],
  [
    "set-up",
    ({ plant, env, settings }) => plant ?? env ?? settings,
    ({ plant, env, settings }) => Object.keys({ ...plant, ...env, ...settings }).join(", "),
  ],
];

export function drivingFacts(
  host: Host,
  { given, builtIn = given }: Pick<Identity, "given"> & { builtIn?: Partial<Host> },
): DrivingFact[] {
  return topics.flatMap(([topic, part, describe]) => {
    const text = describe(host);
    const isFrom = (source: Partial<Host>): boolean =>
      part(source) !== undefined && part(source) === part(host);
    const origin = isFrom(given) ? "given" : isFrom(builtIn) ? "built-in" : "discovered";
    return text ? [{ topic, text, origin }] : [];
  });
}

/** Returns what to tell the user. A file that exists is never replaced. */
export function saveDraft(file: string, { release, note: _note, ...host }: Host): string {
  const heading =
    "# What rolecall found by launching. Every key is optional: see its docs/host-descriptions.md.\n";
  const description = new Document(
    { version: 3, ...host, newest: release, evidence: "measured" },
    { aliasDuplicateObjects: false },
  );
  // One line for each form.
  const forms = description.getIn(["learnt", "forms"]);
  for (const { value } of isMap(forms) ? forms.items : []) if (isMap(value)) value.flow = true;
  try {
    writeFileSync(file, heading + description.toString({ lineWidth: 0 }), {
      flag: "wx",
    });
    return `What was discovered is saved in ${file}.`;
  } catch (error) {
    return codeOf(error) === "EEXIST"
      ? `${file} exists already and is unchanged. For a new draft, delete it or name another file with --draft.`
      : `The draft could not be written: ${messageOf(error)}`;
  }
}
