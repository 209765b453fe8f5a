import { discoverPacks } from "../role-packs/discovery.ts";
import { listingOf, loadCatalog } from "../role-packs/load-catalog.ts";
import type { Folders, Handlers } from "./operations.ts";

export function rolePacksHandlers({ agentDir, cwd }: Folders): Handlers {
  return {
    list({ packs }) {
      const registered = discoverPacks((_channel, request) => {
        for (const value of packs.flatMap((pack) => pack.register))
          (request.register as (path: unknown) => void)(value);
      });
      return listingOf(loadCatalog({ registered, agentDir, cwd }));
    },
  };
}
