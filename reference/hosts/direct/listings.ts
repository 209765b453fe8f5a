import { directLimits } from "../../../spec/profiles/direct-tasks/protocol.ts";
import { messageOf } from "../../catalog/role.ts";
import type { Job, Workflow } from "../../direct-tasks/workflow.ts";
import type { Route } from "../../generated/direct-host-settings.ts";
import type { DirectWorkerRecord } from "../../generated/direct-worker-record.ts";
import { loadRoleCatalog, type RoleCatalog } from "../../strict-roles/catalog.ts";
import type { Role } from "../../strict-roles/role.ts";

const shownRecords = 20;

/** For the tool's description. */
export function rolesForModel(agentDir: string): string {
  try {
    const lines = loadRoleCatalog(agentDir).roles.map(({ name, description }) => `- ${name}: ${description}`);
    return ["Roles:", ...lines].join("\n");
  } catch (error) {
    return `Role catalog unavailable: ${messageOf(error)}`;
  }
}

/** For `/subagent roles`. `routeOf` throws where a Role has no usable model. */
export function rolesText(agentDir: string, routeOf: (role: Role) => Partial<Route>): string {
  let catalog: RoleCatalog;
  try {
    catalog = loadRoleCatalog(agentDir);
  } catch (error) {
    return `Role catalog unavailable: ${messageOf(error)}`;
  }
  const { roles, sources, errors } = catalog;
  const entries = roles.flatMap((role) => [
    `${role.name} · ${sources.get(role.name)} · ${role.modelClass ?? "default route"} → ${routeText(role, routeOf)}`,
    `  ${(["tools", "extensions", "skills", "mcps"] as const).map((key) => `${key}: ${role[key].join(", ") || "none"}`).join(" · ")}`,
    `  ${role.description}`,
  ]);
  const complaints = errors.map(({ message }) => `- ${message.replace(/\s*\n\s*/g, " ")}`);
  // Each part is cut alone, so that many Roles cannot hide the errors.
  return [
    cut(entries.join("\n") || "No Roles configured."),
    ...(errors.length > 0 ? [`Invalid Role files (${errors.length}):`, cut(complaints.join("\n"))] : []),
  ].join("\n");
}

function routeText(role: Role, routeOf: (role: Role) => Partial<Route>): string {
  try {
    const { model, thinking } = routeOf(role);
    return `${model} · thinking ${thinking}`;
  } catch (error) {
    return `route error: ${messageOf(error)}`;
  }
}

function cut(text: string): string {
  const points = [...text];
  const { rolesListingCodePoints: limit } = directLimits;
  return points.length <= limit ? text : `${points.slice(0, limit).join("")}… (cut at ${limit} characters)`;
}

/** For `/subagent status`: what runs now, and the sessions that the latest workers saved. */
export function statusText(workflows: Workflow[], records: DirectWorkerRecord[]): string {
  const stateOf = (workflow: Workflow, job: Job): string => {
    if (workflow.running().includes(job)) return "running";
    const hasStarted = records.some(({ reference }) => reference === job.reference);
    return workflow.statusOf(job) ?? (hasStarted ? "stopping" : "queued");
  };
  const running = workflows.flatMap((workflow) => [
    `${workflow.plan.id} · ${workflow.plan.writes ? "holds the checkout" : "reads only"}`,
    ...workflow.plan.jobs.map(
      (job) => `  ${job.reference} · ${job.task.name} · ${job.task.role} · ${stateOf(workflow, job)}`,
    ),
  ]);
  const saved = records
    .slice(-shownRecords)
    .map(({ reference, name, role, sessionFile }) => `  ${reference} · ${name} · ${role} · ${sessionFile}`);
  return [
    running.join("\n") || "No workflow is running.",
    ...(saved.length > 0 ? ["Sessions of the latest workers:", ...saved] : []),
  ].join("\n");
}
