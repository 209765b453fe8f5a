import type { KeyRule } from "../../../spec/dialects/parts/key-rule.ts";
import { dialects } from "../../../spec/generated/dialects.ts";
import type {
  PackRules,
  RoleParser,
  RoleRefusals,
  RoleScan,
  ToolRules,
} from "../../../spec/generated/host-description.ts";
import { hostId } from "../../descriptions/named-host.ts";
import type { Host } from "../../descriptions/resolve-host.ts";
import { UsageError } from "../../errors.ts";
import { firstLine } from "./syntaxes/first-line.ts";
import { indentedLines } from "./syntaxes/indented-lines.ts";
import { piYaml } from "./syntaxes/pi-yaml.ts";
import { proseYaml } from "./syntaxes/prose-yaml.ts";
import type { Syntax } from "./syntaxes/syntax.ts";

/** A host's reading facts, with the contract's behaviour wherever its description is silent. */
export interface Reader {
  host: Host;
  /** NAME@VERSION. */
  id: string;
  /** The name of the schema of its keys. */
  dialect: string;
  syntax: Syntax;
  parser: RoleParser;
  keys: Map<string, KeyRule>;
  required: string[];
  closed: boolean;
  refuses: RoleRefusals;
  tools: ToolRules;
  scan: RoleScan;
  /** Absent where the host takes no roles from packs. */
  packs?: PackRules;
}

const syntaxes: Record<RoleParser["syntax"], Syntax> = {
  yaml: piYaml,
  "prose-yaml": proseYaml,
  "first-line": firstLine,
  "indented-lines": indentedLines,
};

const contract = {
  dialect: "role-frontmatter",
  parser: { syntax: "yaml", lists: "string-or-array", emptyTools: "none" },
  refuses: { needsFrontmatter: true },
  toolRules: { denyKey: "deny-tools" },
  scan: { order: "locale", unreadable: "reported" },
} satisfies Partial<Host>;

const contractPacks: PackRules = { strictIdentity: true, replacesBuiltins: false, duplicates: "unavailable" };

const readers = new WeakMap<Host, Reader>();

export function readerOf(host: Host): Reader {
  const reader = readers.get(host) ?? newReader(host);
  readers.set(host, reader);
  return reader;
}

function newReader(host: Host): Reader {
  const { dialect, parser, refuses, toolRules, scan } = {
    ...contract,
    // The contract's refusals and deny key belong to its own dialect.
    ...(host.dialect && { refuses: {}, toolRules: {} }),
    ...host,
  };
  const table = Object.hasOwn(dialects, dialect) ? dialects[dialect] : undefined;
  if (!table) {
    throw new UsageError(
      `${host.name} names the unknown dialect "${dialect}". Known: ${Object.keys(dialects).join(", ")}.`,
    );
  }
  return {
    ...table,
    host,
    id: hostId(host),
    dialect,
    syntax: syntaxes[parser.syntax],
    parser,
    keys: new Map(Object.entries(table.keys)),
    refuses,
    tools: toolRules,
    scan,
    packs: host.packs ?? (host.profiles.includes("role-packs") ? contractPacks : undefined),
  };
}
