import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import type { directRequestTables } from "../../../../reference/direct-tasks/index.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { locator, type Position } from "../../../base/formats/position.ts";
import { quoted } from "../../../base/phrases.ts";
import { requestFindings } from "../../check/json/request-findings.ts";
import type { Plan } from "../plan.ts";
import { type EmbeddedObject, embeddedObjects } from "./embedded-json.ts";
import { lackingAccess } from "./unparsed-requests.ts";

export type Access = (typeof directRequestTables.enums.access)[number];

/** A direct task that lacks `access`. */
export interface OpenTask {
  file: string;
  line: number;
  role: string;
  name: string;
  task: string;
}

export type ChooseAccess = (task: OpenTask) => Access | undefined | Promise<Access | undefined>;

const directMode = /\bmode\\?["']?\s*:\s*\\?["']?direct\b/g;

export async function planRequests(
  path: string,
  host: Host,
  plan: Plan,
  choose?: ChooseAccess,
): Promise<void> {
  const { text, fault, decoded = text } = plan.read(path);
  if (text === undefined || decoded === undefined) {
    plan.say("note", path, `It was not searched for requests. ${fault?.cause}`);
    return;
  }
  const mentions = new Set([...decoded.matchAll(directMode)].map(({ index }) => index));
  if (mentions.size === 0) return;
  if (fault) {
    plan.say(
      "decision",
      path,
      `It mentions a direct request, and cannot be edited. ${fault.cause} ${fault.hint}`,
    );
    return;
  }
  const file = { path, text, host, plan, choose, locate: locator(text) };
  const insertions: Insertion[] = [];
  for (const { node, base } of embeddedObjects(text)) {
    const mode = findNodeAtLocation(node, ["mode"]);
    if (mode?.value !== "direct") continue;
    mentions.delete(base + (mode.parent?.offset ?? 0) + 1);
    if (hasTask(node)) insertions.push(...(await accessInsertions({ node, base }, file)));
  }
  insertions.sort((left, right) => left.offset - right.offset);
  const pieces = insertions.map(
    ({ offset, added }, index) => text.slice(insertions[index - 1]?.offset, offset) + added,
  );
  plan.rewrite(path, { before: text, after: pieces.join("") + text.slice(insertions.at(-1)?.offset) });
  const message = 'This direct request is not plain JSON. Add "access" to each of its tasks by hand.';
  for (const offset of lackingAccess(text, [...mentions]))
    plan.say("decision", path, message, file.locate(offset).line);
}

/** Other programs have a direct mode and roles too, but no task for them. */
function hasTask(node: Node): boolean {
  const items = ["tasks", "chain"].flatMap((key) => findNodeAtLocation(node, [key])?.children ?? []);
  const has = (item: Node, key: string): boolean => findNodeAtLocation(item, [key]) !== undefined;
  return [node, ...items].some((item) => has(item, "role") && has(item, "task"));
}

interface Insertion {
  offset: number;
  added: string;
}

interface RequestFile {
  path: string;
  text: string;
  host: Host;
  plan: Plan;
  choose?: ChooseAccess;
  locate(offset: number): Position;
}

async function accessInsertions({ node, base }: EmbeddedObject, file: RequestFile): Promise<Insertion[]> {
  const { path, text, host, plan, choose, locate } = file;
  const insertions: Insertion[] = [];
  for (const { code, path: place, cause } of requestFindings(getNodeValue(node), host)) {
    const task = findNodeAtLocation(node, place.slice(0, -1)) ?? node;
    const { line } = locate(base + task.offset);
    if (code !== "request-access" || findNodeAtLocation(node, place)) {
      plan.say("decision", path, cause, line);
      continue;
    }
    const textOf = (key: string): string => String(findNodeAtLocation(task, [key])?.value ?? "");
    const open = {
      file: plan.shown(path),
      line,
      role: textOf("role"),
      name: textOf("name"),
      task: textOf("task"),
    };
    const what = `The task ${quoted(open.name)} of ${quoted(open.role)}`;
    const access = await choose?.(open);
    const insertion = access && afterLastKey(text, { node: task, base }, access);
    if (insertion) {
      insertions.push(insertion);
      plan.say("change", path, `${what} gets access "${access}".`, line);
    } else {
      const advice = "--access write if it might change anything, else --access read";
      plan.say("decision", path, `${what} needs "access". Pass ${advice}.`, line);
    }
  }
  return insertions;
}

/** The new key is spaced as the last one is. */
function afterLastKey(text: string, { node, base }: EmbeddedObject, access: Access): Insertion | undefined {
  const last = node.children?.at(-1);
  if (!last) return undefined;
  const head = text.slice(base + node.offset, base + last.offset);
  const space = head.slice(head.trimEnd().length);
  const gap = space.slice(Math.max(0, space.search(/\r?\n[^\n]*$/)));
  return { offset: base + last.offset + last.length, added: `,${gap}"access":${gap && " "}"${access}"` };
}
