import { readRequest } from "../../reference/adapter/read-request.ts";
import { EventReader } from "../../reference/artifacts/event-reader.ts";
import { readRoleFile } from "../../reference/catalog/role-file.ts";
import { readRole as readStrictRole } from "../../reference/strict-roles/role.ts";
import { artifactFiles } from "../../spec/profiles/artifacts/protocol.ts";
import { toDiagnostics } from "../../src/base/diagnostics/to-diagnostics.ts";
import { readReply } from "../../src/live/runner/adapter/read-reply.ts";
import { TargetFailure } from "../../src/rig/target.ts";
import { auditLog } from "../../src/static/check/artifacts/audit-log.ts";
import { checkRole, repairSource } from "../../src/static/roles/check-role.ts";
import { readYaml } from "../../src/static/roles/dialects/yaml.ts";
import { toBytes } from "../fuzz/random.ts";
import { scratchFile } from "../fuzz/scratch-file.ts";
import { logShapes, replyShapes, requestShapes, roleShapes } from "../fuzz/shapes.ts";
import { readers, readingOf } from "../fuzz/subjects/dialects.ts";

// The larger size is just within the limit on frontmatter.
const [size, factor] = [15_000, 8];

// Linear work gives 8 and quadratic work 64. Caches and garbage collection add to the first.
const target = 20;

const bySyntax = new Map(readers.map((reader) => [reader.parser.syntax, reader]));

/** CPU milliseconds of one call. A quick call is repeated, since the clock is coarse. */
function cpuMs(work) {
  const start = process.cpuUsage();
  for (let calls = 1; ; calls++) {
    // The latest YAML is remembered, which would make each repeat free.
    readYaml(`calls: c${calls}`);
    work();
    const { user, system } = process.cpuUsage(start);
    if (user + system > 15_000) return (user + system) / 1000 / calls;
  }
}

/** `prepare(text)` gives the work to time. The least of several tries is taken wherever one looks steep. */
function growthOf(shape, prepare) {
  const least = [Infinity, Infinity];
  for (let round = 0; round < 4 && !(round > 0 && least[1] / least[0] < 1.5 * factor); round++) {
    for (const index of [1, 0])
      least[index] = Math.min(least[index], cpuMs(prepare(shape(size * factor ** index))));
  }
  return { ratio: least[1] / least[0], ms: least[1] };
}

function worstRow(name, shapes, prepare) {
  const results = Object.entries(shapes).map(([shape, make]) => ({ shape, ...growthOf(make, prepare) }));
  const [steepest] = results.toSorted((left, right) => right.ratio - left.ratio);
  const [slowest] = results.toSorted((left, right) => right.ms - left.ms);
  const words = ({ shape, ms }) => `"${shape}", ${Math.round(ms)} ms`;
  return {
    name: `CPU time of ${name} on ${factor} times the input`,
    ratio: steepest.ratio,
    target,
    detail: `of ${results.length} shapes the steepest is ${words(steepest)}, and the slowest ${words(slowest)}`,
  };
}

function takeReply(line) {
  try {
    readReply({ id: 1, op: "list", input: {} }, line);
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
  }
}

export default function growth() {
  const [role, log] = [scratchFile("r.md"), scratchFile(artifactFiles.log)];
  const inMemory = (work) => (text) => () => work(text);
  const inFile = (file, work) => (text) => {
    file.hold(toBytes(text));
    return work;
  };
  const context = { readers: [...bySyntax.values()], stem: "r", isInPack: false };
  const parsers = [
    ...[...bySyntax].map(([syntax, reader]) => [
      `the ${syntax} dialect`,
      roleShapes,
      inMemory((text) => readingOf(text, reader)),
    ]),
    ["the reference's role reader", roleShapes, inFile(role, () => readRoleFile(role.path, "user"))],
    ["its strict reader", roleShapes, inFile(role, () => readStrictRole(role.path))],
    [
      "checking a role for four hosts",
      roleShapes,
      inMemory((text) => toDiagnostics(checkRole({ text }, context).findings, "r.md", text)),
    ],
    ["repairing it", roleShapes, inMemory((text) => repairSource({ text }, context))],
    ["the event reader", logShapes, inFile(log, () => [...new EventReader(log.folder).events()])],
    ["checking a log", logShapes, inFile(log, () => auditLog(log.path, artifactFiles.log))],
    ["reading an adapter's reply", replyShapes, inMemory(takeReply)],
    ["reading a request", requestShapes, inMemory(readRequest)],
  ];
  try {
    return parsers.map((parser) => worstRow(...parser));
  } finally {
    role.close();
    log.close();
  }
}
