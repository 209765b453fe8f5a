import { askPacks } from "../role-packs/discovery.ts";
import { listingOf, loadCatalog } from "../role-packs/load-catalog.ts";
import type { AdapterPart } from "./operations.ts";

export const rolePacksPart: AdapterPart = {
  profiles: ["catalog", "role-packs"],
  begin: ({ agentDir, cwd }) => ({
    list({ packs }) {
      const registered = askPacks((_channel, request) => {
        const register = request.register as (path: unknown) => void;
        for (const value of packs.flatMap((pack) => pack.register)) register(value);
      });
      return listingOf(loadCatalog({ registered, agentDir, cwd }));
    },
  }),
};
