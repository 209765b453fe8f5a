import { rmSync } from "node:fs";
import { join } from "node:path";
import type { DiagnosticExtraction, ListRecipe } from "../../../spec/generated/host-description.ts";
import { isObject, type JsonObject } from "../../json.ts";
import type { Scratch } from "../../pi/scratch.ts";
import { TargetFailure } from "../../pi/target.ts";
import { extractListing } from "../roles/extract-listing.ts";

const role = (name: string, lines: string): string => `---\nname: ${name}\n${lines}\n---\nBody.\n`;

const oddRoles = {
  "odd-free": role("odd-free", "description: Odd"),
  "odd-empty": role("odd-empty", "description: Odd\ntools: []"),
};

// Hosts differ in what they refuse, so there is one for a YAML parser and one for any that validates.
const badRoles = {
  "bad-syntax": role("bad-syntax", 'description: "Bad\ntools: [read'),
  "bad-values": role(
    "bad-values",
    "description: Bad\ntools: read\nthinking: bad\nspawning: bad\ncli: bad\nrunner: bad",
  ),
};
const badFile = /bad-(syntax|values)\.md/;

const usualKeys = {
  message: /^(message|error|reason)$/,
  code: /^code$/,
  file: /^(file|path|filePath)$/,
  role: /^(role|agent)(Name)?$/,
};

/** Finds how a listing shows no limit, no tools and a bad file. Unmapped, each would count against the host. */
export async function completeListing(
  list: ListRecipe,
  scratch: Scratch,
  folder: string,
  ask: () => Promise<JsonObject>,
): Promise<ListRecipe> {
  async function askWith(roles: Record<string, string>): Promise<JsonObject> {
    const files = Object.entries(roles).map(([name, text]) => ({ path: join(folder, `${name}.md`), text }));
    for (const { path, text } of files) scratch.write(path, text);
    try {
      return await ask();
    } finally {
      for (const { path } of files) rmSync(path);
    }
  }
  const completed = { ...list };
  try {
    const { roles } = extractListing(await askWith(oddRoles), list);
    const shown = (name: string): string => roles.find((each) => each.name === name)?.tools?.join(", ") ?? "";
    if (/^\(?(\*|all\b)/i.test(shown("odd-free"))) completed.unlimited = { equals: shown("odd-free") };
    if (/^\(?no(ne)?\b/i.test(shown("odd-empty"))) completed.noTools = [shown("odd-empty")];

    const { details, text, notices } = await askWith(badRoles);
    const inRecords = complaintRecords(details, "/details").filter(({ at }) => at !== list.roles.at);
    const inText = inRecords.length > 0 ? [] : complaintLines(text, "/text", list);
    const diagnostics = [...inRecords, ...inText, ...complaintLines(notices, "/notices", list)];
    if (diagnostics.length > 0) completed.diagnostics = diagnostics;
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
  }
  return completed;
}

function complaintRecords(value: unknown, at: string): DiagnosticExtraction[] {
  if (!Array.isArray(value))
    return Object.entries(isObject(value) ? value : {}).flatMap(([key, inner]) =>
      complaintRecords(inner, `${at}/${key}`),
    );
  const record: unknown = value.find((each) => badFile.test(JSON.stringify(each) ?? ""));
  if (record === undefined) return [];
  const fields = Object.entries(usualKeys).flatMap(([field, usual]) => {
    const key = Object.keys(isObject(record) ? record : {}).find((each) => usual.test(each));
    return key === undefined ? [] : [[field, `/${key}`]];
  });
  return [{ at, fields: Object.fromEntries(fields) }];
}

function complaintLines(text: unknown, at: string, { roles }: ListRecipe): DiagnosticExtraction[] {
  const isRoleLine = (line: string): boolean =>
    roles.pattern !== undefined && new RegExp(roles.pattern).test(line);
  const complains = String(text)
    .split("\n")
    .some((line) => badFile.test(line) && !isRoleLine(line));
  return complains ? [{ at, pattern: String.raw`^(?<message>.*\.md\b.*)$` }] : [];
}
