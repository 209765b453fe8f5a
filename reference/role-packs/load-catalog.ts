import { join } from "node:path";
import type { Listing } from "../../spec/generated/operations.ts";
import { type Catalog, stackLayers, visibleRoles } from "../catalog/catalog.ts";
import { readFolderLayer } from "../catalog/folder-layer.ts";
import { readPackLayer } from "./pack-layer.ts";

export interface CatalogSources {
  /** What packs passed to `register`. */
  registered: unknown[];
  agentDir: string;
  /** Left out for a project that the user does not trust. */
  cwd?: string;
}

/** Reads everything afresh: packs, then the user's roles, then the project's. */
export function loadCatalog({ registered, agentDir, cwd }: CatalogSources): Catalog {
  return stackLayers([
    readPackLayer(registered),
    readFolderLayer(join(agentDir, "agents"), "user"),
    ...(cwd === undefined ? [] : [readFolderLayer(join(cwd, ".pi", "agents"), "project")]),
  ]);
}

export function listingOf(catalog: Catalog): Listing {
  return {
    roles: visibleRoles(catalog).map(
      ({ name, description = null, source, path, tools, pack = null, packVersion = null, prompt }) => ({
        name,
        description,
        source,
        path,
        tools,
        pack,
        packVersion,
        prompt,
      }),
    ),
    diagnostics: catalog.diagnostics,
  };
}
