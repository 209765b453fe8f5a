import { join } from "node:path";
import type { ListRecipe, RoleExtraction, RoleLocation } from "../../../spec/generated/host-description.ts";
import { isObject, type JsonObject } from "../../json.ts";
import { callTool } from "../../pi/calls/call-tool.ts";
import type { ToolInPi } from "../../pi/inside/probe-protocol.ts";
import type { Names } from "../../pi/owned-names.ts";
import type { PiSession } from "../../pi/pi-session.ts";
import type { PiSetup } from "../../pi/pi-setup.ts";
import { TargetFailure } from "../../pi/target.ts";
import { completeListing } from "./explore-listing.ts";

export interface UnknownHost {
  setup: PiSetup;
  session: PiSession;
  names: Names;
}

export interface Exploration {
  locations: RoleLocation[];
  list?: ListRecipe;
  /** A planted role that the host listed. */
  listedRole?: string;
  emitsDiscovery: boolean;
}

type Candidate = Omit<ListRecipe, "roles">;

const likelyLocations: RoleLocation[] = [
  { layer: "user", path: "{home}/.agents" },
  { layer: "user", path: "{agentDir}/roles" },
  { layer: "user", path: "{agentDir}/subagents" },
  { layer: "user", path: "{agentDir}/agents" },
  { layer: "project", path: "{cwd}/.agents" },
  { layer: "project", path: "{cwd}/.agents/agents" },
  { layer: "project", path: "{cwd}/.pi/roles" },
  { layer: "project", path: "{cwd}/.pi/agents" },
];

const planted = { description: "Planted by rolecall", prompt: "Planted body." };
const plantedName = (index: number): string => `planted-${index}`;
const namePattern = "planted-\\d";

/** Plants a role in each likely folder, then tries whatever looks like a way to list roles. */
export async function exploreHost({ setup, session, names }: UnknownHost): Promise<Exploration> {
  for (const [index, { path }] of likelyLocations.entries()) {
    const text = `---\nname: ${plantedName(index)}\ndescription: ${planted.description}\ntools: grep, find\n---\n${planted.prompt}\n`;
    setup.scratch.write(join(setup.scratch.expand(path), `${plantedName(index)}.md`), text);
  }
  try {
    await session.probe("setPacks", { packs: [{ name: "watcher", register: [], listener: "plain" }] });
    for (const candidate of candidatesAmong(names.tools)) {
      const answer = await ask(setup, session, candidate);
      const locations = likelyLocations.filter((_, index) =>
        JSON.stringify(answer).includes(plantedName(index)),
      );
      const roles = recordsIn(answer, "") ?? linesIn(answer);
      if (!roles) continue;
      const { apiVersions } = await session.probe("seenRequests", {});
      const emitsDiscovery = apiVersions.length > 0;
      // Only a host that takes packs can mean one by "package".
      const sources = { global: "user", package: emitsDiscovery ? "pack" : "builtin" } as const;
      const list = { ...candidate, roles, ...(roles.fields?.source && { sources }) };
      const folder = setup.scratch.expand(locations[0]?.path ?? "{agentDir}/agents");
      return {
        locations,
        list: await completeListing(list, setup.scratch, folder, () =>
          askWithNotices(setup, session, candidate),
        ),
        listedRole: JSON.stringify(answer).match(namePattern)?.[0],
        emitsDiscovery,
      };
    }
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
  }
  return {
    locations: likelyLocations.filter(({ path }) => /(Dir\}|\.pi)\/agents$/.test(path)),
    emitsDiscovery: false,
  };
}

// Only calls that are named as listings are made: any other tool might do real work.
function candidatesAmong(tools: ToolInPi[]): Candidate[] {
  const listTools = tools.filter(
    ({ name, parameters }) => /list/i.test(name) && !parameters.required?.length,
  );
  const listActions = tools.filter(({ parameters }) =>
    /\blist\b/.test(JSON.stringify(parameters.properties?.action ?? "")),
  );
  return [
    ...listTools.map(({ name }) => ({ tool: name, arguments: {} })),
    ...listActions.map(({ name }) => ({ tool: name, arguments: { action: "list" } })),
    ...tools.map(({ name }): Candidate => ({ definition: name, refresh: "new-session" })),
  ];
}

async function askWithNotices(setup: PiSetup, session: PiSession, candidate: Candidate): Promise<JsonObject> {
  session.takeNotices();
  const answer = await ask(setup, session, candidate);
  await session.probe("hello", {});
  return { ...answer, notices: session.takeNotices().join("\n") };
}

async function ask(
  setup: PiSetup,
  session: PiSession,
  { tool, arguments: args = {}, definition }: Candidate,
): Promise<JsonObject> {
  if (tool) {
    const { details, text } = await callTool(session, setup.model, tool, args);
    return { details, text };
  }
  await session.newSession();
  return {
    description: (await session.probe("names", {})).tools.find(({ name }) => name === definition)
      ?.description,
  };
}

/** The first list of records in which one is a planted role, with the fields that hold its known values. */
function recordsIn(value: unknown, at: string): RoleExtraction | undefined {
  const isName = (field: unknown): boolean => new RegExp(`^${namePattern}$`).test(String(field));
  const record = Array.isArray(value)
    ? value.filter(isObject).find((each) => Object.values(each).some(isName))
    : undefined;
  if (!record) {
    return Object.entries(isObject(value) ? value : {})
      .map(([key, inner]) => recordsIn(inner, `${at}/${key}`))
      .find(Boolean);
  }
  const tests: Record<string, (field: unknown) => boolean> = {
    name: isName,
    description: (field) => field === planted.description,
    source: (field) => /^(user|global|project)$/.test(String(field)),
    path: (field) => String(field).endsWith(".md"),
    tools: (field) => /^grep, ?find$/.test(String(field)),
    prompt: (field) => String(field).trim() === planted.prompt,
  };
  const fields = Object.entries(tests).flatMap(([name, test]) => {
    const key = Object.keys(record).find((candidate) => test(record[candidate]));
    return key === undefined ? [] : [[name, `/${key}`]];
  });
  return { at, fields: Object.fromEntries(fields) };
}

/** Turns the line that shows a planted role into a pattern for every such line. */
function linesIn(answer: JsonObject): RoleExtraction | undefined {
  for (const [key, text] of Object.entries(answer)) {
    const line =
      typeof text === "string" ? text.match(new RegExp(`^.*${namePattern}.*$`, "m"))?.[0] : undefined;
    if (!line) continue;
    const pattern = line
      .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
      .replace(new RegExp(namePattern), "(?<name>.+?)")
      .replace(/\b(user|global|project)\b/, "(?<source>\\w+)")
      .replace(planted.description, "(?<description>.*)")
      .replace(/grep, ?find/, "(?<tools>.*)");
    return { at: `/${key}`, pattern: `^${pattern}$` };
  }
  return undefined;
}
