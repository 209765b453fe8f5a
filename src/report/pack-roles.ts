import type { RoleOnHost, TestReport } from "../../spec/generated/test-report.ts";
import { scriptedModelIds } from "../rig/scripted-model.ts";
import { waysInWords } from "../static/packs/pack-hosts.ts";
import { tableLines } from "./diagnostics-text.ts";

/** A heading, and then one row for each role of a pack, with a column for each host. None for any other report. */
export function packRoleRows({ pack }: TestReport): string[][] {
  if (!pack?.roles.length) return [];
  return [
    ["Role", ...pack.hosts],
    ...pack.roles.map(({ name, onHosts }) => [name, ...onHosts.map(cellText)]),
  ];
}

export function packRoleLines(report: TestReport): string[] {
  if (!report.pack) return [];
  const rows = packRoleRows(report);
  return [
    `It delivers roles ${waysInWords(report.pack.ways)}.`,
    ...(rows.length > 0 ? ["", ...tableLines(rows)] : []),
  ];
}

function cellText({ status, tools, model, faults }: RoleOnHost): string {
  if (!tools) return { fail: "FAIL: does not start", "not-observable": "not shown" }[status as string] ?? "-";
  const verdict = { fail: `FAIL (${faults.join(", ")})`, pass: "ok" }[status as string] ?? "partly shown";
  return `${verdict}: ${tools.join(", ") || "no tools"}${model === scriptedModelIds[0] ? "" : `; on ${model}`}`;
}
