// What a pack's roles name, and its users have, but a scratch home lacks.
import { join } from "node:path";
import { fallbackHost } from "../../../../spec/check-constants.ts";
import { namedHost } from "../../../base/descriptions/named-host.ts";
import type { ModelInPi, ToolInPi } from "../../../rig/inside/probe-protocol.ts";
import type { PiSetup } from "../../../rig/pi-setup.ts";
import { scriptedProvider } from "../../../rig/scripted-model.ts";
import { otherToolsOf } from "../../../static/roles/judge-role.ts";
import { scriptProviders } from "../../host/scripted-providers.ts";
import type { Outcome } from "../../own-roles/launch.ts";
import type { RoleToLaunch } from "../../own-roles/roles-to-launch.ts";

type Child = Required<Outcome>["gets"];

/** `unknown` are the models of providers that Pi does not know, which are taken to be the user's own. */
export function scriptedModels(
  setup: PiSetup,
  roles: RoleToLaunch[],
  known: ModelInPi[],
): { models: ModelInPi[]; unknown: string[] } {
  const named = [...new Set(roles.flatMap(({ models }) => models))];
  if (named.length === 0) return { models: [], unknown: [] };
  const own = named.flatMap((name) => {
    const [provider = "", id] = name.split(/\/(.*)/);
    const isKnown = provider === scriptedProvider || known.some((model) => model.provider === provider);
    return id && !isKnown ? [{ provider, id, reasoning: true }] : [];
  });
  return {
    models: scriptProviders(setup, known, own, named),
    unknown: own.map(({ provider, id }) => `${provider}/${id}`),
  };
}

const placeholderFile = "placeholder-tools.js";

/** The child without the tools that only `placeholderTools` gave it. Those of the real host count as its own. */
export function withoutPlaceholders(child: Child, tools: ToolInPi[]): Child {
  const { registers, launch } = namedHost(fallbackHost);
  const ofHost = [...(registers?.tools ?? []), ...(launch?.controlTools ?? [])];
  const isReal = (tool: string): boolean =>
    ofHost.includes(tool) || !tools.some(({ name, path }) => name === tool && path.endsWith(placeholderFile));
  return {
    ...child,
    tools: child.tools.filter(isReal),
    extensionTools: child.extensionTools?.filter(isReal),
  };
}

/** The reference refuses a role that lists a tool which nobody has, and the host that it stands in for does not. */
export function placeholderTools({ scratch }: PiSetup, roles: RoleToLaunch[]): string[] {
  const names = roles.flatMap((role) => otherToolsOf(role));
  if (names.length === 0) return [];
  const file = join(scratch.root, placeholderFile);
  const code = `export default (pi) => pi.on("session_start", () => {
  const parameters = { type: "object", properties: {} };
  for (const name of ${JSON.stringify(names)})
    if (!pi.getAllTools().some((tool) => tool.name === name))
      pi.registerTool({ name, label: name, description: name, parameters, execute: async () => ({ content: [] }) });
});
`;
  scratch.write(file, code, "kept");
  return [file];
}
