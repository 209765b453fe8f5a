// Which roles to launch, and what each was meant to get.
import { join } from "node:path";
import type { CatalogRole } from "../../../spec/generated/roles-report.ts";
import { disk, readSource } from "../../base/diagnostics/source.ts";
import { isFolder, type Places } from "../../base/files/paths.ts";
import { catalogReport } from "../../static/catalog/list-roles.ts";
import { looksLikeRole, stemOf } from "../../static/roles/check-role.ts";
import { LimitError } from "../../static/roles/dialects/yaml.ts";
import { type Limit, limitIn, unreadLimits } from "../../static/roles/limits.ts";
import { splitLocation } from "../../static/roles/locations.ts";
import { meantText } from "../../static/roles/meaning.ts";
import { type Outline, outlineOf } from "../../static/roles/outline.ts";
import { walkMarkdown } from "../../static/roles/walk.ts";
import type { FoundHost } from "./find-host.ts";

export interface Subject {
  name: string;
  path: string | null;
  limits: Pick<Limit, "kind" | "names">[];
  /** The lines of its prompt that a host leaves as they are. */
  lines?: string[];
  /** A line of its prompt, by which its child is told from that of a host's fallback role. */
  mark?: string;
  /** The models that it names. */
  models: string[];
  skills?: string[];
  /** It asks for notes that last from run to run. */
  hasMemory?: boolean;
  /** The host would start another program or machine, for which the scripted model cannot stand in. */
  runsElsewhere?: boolean;
  /** False for a role that the host ships and the user has not changed. */
  isOwn: boolean;
}

/** Also returns the folders from which the roles come. */
export async function subjectsOf(
  { host, isDescribed }: FoundHost,
  places: Places,
): Promise<{ subjects: Subject[]; folders: string[] }> {
  if (!isDescribed) {
    const folders = host.locations
      .map(({ path }) => splitLocation(path))
      .map(({ base, tail }) => join(places[base], tail));
    const files = folders
      .filter(isFolder)
      .flatMap(walkMarkdown)
      .filter((file) => !/skills[\\/]|\.chain\.md$/.test(file) && looksLikeRole(readSource(file)));
    return {
      folders,
      subjects: [...new Map(files.map(ofFile).map((subject) => [subject.name, subject])).values()],
    };
  }
  const { roles, folders, diagnostics } = await catalogReport(disk, host, places, []);
  const listed = roles.map((role) => ofRole(role, host.refuses?.runnerProfile === true));
  const faulty = diagnostics
    .filter(({ severity, file }) => severity === "error" && file.endsWith(".md"))
    .map(({ file }) => file);
  // Where one file stops the whole listing, no role is in it.
  const all =
    roles.length === 0 && diagnostics.some(({ severity }) => severity === "error")
      ? folders
          .filter(isFolder)
          .flatMap(walkMarkdown)
          .filter((file) => looksLikeRole(readSource(file)))
      : [];
  const dropped = [...new Set([...faulty, ...all])]
    .filter((file) => listed.every(({ path }) => path !== file))
    .map(ofFile);
  // A dropped file takes the place of a weaker role of its name, since its author expects it to.
  return {
    folders,
    subjects: [...new Map([...listed, ...dropped].map((subject) => [subject.name, subject])).values()],
  };
}

function ofRole(
  { name, path, source, tools, deniedTools, model, setBy = {} }: CatalogRole,
  hasRunners: boolean,
): Subject {
  const written = path ? ofFile(path) : undefined;
  // A setting replaces the list that the file gives.
  const limits = (written?.limits ?? []).filter(
    ({ kind }) => !(kind === "allow" ? setBy.tools : setBy.deniedTools),
  );
  if (tools && (setBy.tools || !written)) limits.push({ kind: "allow", names: tools });
  if (deniedTools && setBy.deniedTools) limits.push({ kind: "deny", names: deniedTools });
  return {
    ...written,
    name,
    path,
    limits,
    mark: undefined,
    models: model ? [model] : [],
    runsElsewhere: written?.runsElsewhere ?? (hasRunners && tools === null && !setBy.tools),
    isOwn: source !== "builtin" || Object.values(setBy).some(({ key }) => key.includes("agentOverrides")),
  };
}

export function ofFile(path: string): Subject {
  const { text = "", decoded = text } = readSource(path);
  const outline = outlineWithinLimits(decoded);
  const entries = outline?.entries ?? [];
  const valuesOf = (key: RegExp): string[] =>
    entries
      .filter((entry) => key.test(entry.key))
      .map((entry) => (outline && meantText(entry, outline)) ?? decoded.slice(entry.inlineStart, entry.end));
  const lines = decoded
    .slice(outline?.closing?.end ?? 0)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    // A host may fill in what looks like a placeholder.
    .filter((line) => !/[{$<@]/.test(line));
  return {
    name: valuesOf(/^name$/)[0] || stemOf(path),
    path,
    limits: outline
      ? [...entries.flatMap((entry) => limitIn(entry, outline) ?? []), ...unreadLimits(outline)]
      : [],
    lines,
    mark: lines.toSorted((left, right) => right.length - left.length)[0] || undefined,
    models: valuesOf(/models?$/i).flatMap((value) => value.match(/[\w@][\w./:@-]+/g) ?? []),
    skills: valuesOf(/^skills?$/).flatMap((value) => value.match(/\w[\w.:-]*/g) ?? []),
    hasMemory: valuesOf(/^memory$/).some((value) => !/^(false|none|)$/.test(value)),
    runsElsewhere:
      valuesOf(/^(machine|launcher|cli)$/).length > 0 ||
      valuesOf(/^runner$/).some((runner) => runner.includes("external")),
    isOwn: true,
  };
}

function outlineWithinLimits(text: string): Outline | undefined {
  try {
    return outlineOf(text);
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}
