import type { RoleFrontmatter } from "../generated/role-frontmatter.ts";

export interface Role {
  name: string;
  description?: string;
  source: "pack" | "user" | "project";
  path: string;
  pack?: string;
  packVersion?: string;
  /** Null means no limit, and an empty list no tools. */
  tools: string[] | null;
  prompt: string;
  frontmatter: RoleFrontmatter;
}

export interface RoleDiagnostic {
  code: string;
  message: string;
  file?: string;
  role?: string;
  pack?: string;
}

/** What one layer gives. A refused name is unusable, and so are the roles of that name below it. */
export interface Layer {
  roles: Role[];
  refusedNames: string[];
  diagnostics: RoleDiagnostic[];
}

/** A file cannot become a role. */
export class RoleRefusal extends Error {
  readonly code: string;

  constructor(message: string, code = "invalid-role-definition") {
    super(message);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
