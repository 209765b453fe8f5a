import type { Layer, Role, RoleDiagnostic } from "./role.ts";

export interface Catalog {
  /** Hidden roles included: they can still be launched. */
  roles: Map<string, Role>;
  diagnostics: RoleDiagnostic[];
}

/** A later layer wins whole. Its refused file also takes the earlier role away, which might have more tools. */
export function stackLayers(layers: Layer[]): Catalog {
  const roles = new Map<string, Role>();
  for (const layer of layers) {
    for (const role of layer.roles) roles.set(role.name, role);
    for (const name of layer.refusedNames) roles.delete(name);
  }
  return { roles, diagnostics: layers.flatMap((layer) => layer.diagnostics) };
}

export function visibleRoles({ roles }: Catalog): Role[] {
  return [...roles.values()].filter(({ frontmatter }) => !frontmatter["disable-model-invocation"]);
}
