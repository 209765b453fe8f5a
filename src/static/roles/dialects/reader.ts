import { type DialectHabits, dialectHabits } from "../../../../spec/dialects/parts/conversion.ts";
import type { KeyRule } from "../../../../spec/dialects/parts/key-rule.ts";
import { dialects } from "../../../../spec/generated/dialects.ts";
import type {
  LearntReading,
  PackRules,
  RoleParser,
  RoleRefusals,
  RoleScan,
  ToolRules,
} from "../../../../spec/generated/host-description.ts";
import { hostId } from "../../../base/descriptions/named-host.ts";
import { type Host, learntOf } from "../../../base/descriptions/resolve-host.ts";
import { UsageError } from "../../../base/errors.ts";
import { oncePer } from "../../../base/once.ts";
import { inSubfolder, noList, without } from "../learnt/forms.ts";
import { outcomeOf } from "../learnt/outcomes.ts";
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
  /** The key that lists a role's tools. */
  toolsKey: string;
  required: string[];
  closed: boolean;
  refuses: RoleRefusals;
  tools: ToolRules;
  scan: RoleScan;
  /** Absent where the host takes no roles from packs. */
  packs?: PackRules;
  /** Where present, it alone says what the host makes of a file: `syntax` and `parser` are then no facts. */
  learnt?: LearntReading;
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

export const readerOf = oncePer((host: Host): Reader => withLearnt(newReader(host)));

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
    toolsKey: "tools",
    refuses,
    tools: toolRules,
    scan,
    packs: host.packs ?? (host.profiles.includes("role-packs") ? contractPacks : undefined),
  };
}

/** Of the contract's keys, a learnt host keeps those that a launch has shown. */
function withLearnt(reader: Reader): Reader {
  const learnt = learntOf(reader.host);
  if (!learnt) return reader;
  const { toolsKey, plainKeys, appliedKeys } = learnt;
  const shown = ["name", "description", ...appliedKeys];
  const recursive = outcomeOf(inSubfolder, learnt)?.tools !== undefined;
  return {
    ...reader,
    learnt,
    toolsKey,
    // As the plain role was saved, which is how a repair saves a file.
    syntax: { ...reader.syntax, toleratesMark: false, lineEnds: ["\n"] },
    keys: new Map([
      ...[...reader.keys].filter(([key]) => shown.includes(key)),
      [toolsKey, { type: "names" }],
    ]),
    required: [
      ...plainKeys.filter((key) => outcomeOf(without(key), learnt)?.refused),
      ...(outcomeOf(noList, learnt)?.refused ? ["tools"] : []),
    ],
    refuses: {},
    tools: {},
    scan: reader.host.scan ?? { ...reader.scan, recursive },
  };
}

export function habitsOf({ dialect }: Reader): DialectHabits {
  return dialectHabits[dialect] ?? {};
}
