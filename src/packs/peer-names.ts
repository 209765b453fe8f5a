import type { Registered } from "../../spec/generated/operations.ts";
import { hostPeers } from "../descriptions/host-peers.ts";
import { dependenciesOf, type PiPackage } from "../installed/pi-package.ts";

const kinds = { tools: "tool", commands: "command", skills: "skill" } as const;

/** The names of a pack that a host release in its peer range is described as taking too. */
export function peerNameProblems(pack: PiPackage, taken: Registered): string[] {
  return hostPeers(dependenciesOf(pack, "peerDependencies")).flatMap(({ description, admitted }) =>
    (["tools", "commands", "skills"] as const).flatMap((kind) =>
      taken[kind].flatMap((name) => {
        const release = admitted.find(({ registers }) => registers?.[kind]?.includes(name))?.release;
        return release
          ? [`${description.name}, in its peer range, also has the ${kinds[kind]} "${name}".`]
          : [];
      }),
    ),
  );
}
