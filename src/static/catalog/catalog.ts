import { dirname } from "node:path";
import type { CatalogRole, Diagnostic, RoleSource } from "../../../spec/generated/roles-report.ts";
import type { Finding, Unplaced } from "../../base/diagnostics/finding.ts";
import type { ProjectSettings } from "../../base/diagnostics/project-settings.ts";
import type { Files } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { isFolder } from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Surroundings } from "../../base/installed/surroundings.ts";
import { quoted } from "../../base/phrases.ts";
import type { Analysis } from "../roles/analyse.ts";
import { checkRole, looksLikeRole, stemOf, stopsOnUnreadable } from "../roles/check-role.ts";
import { builtinCollision } from "../roles/checks/builtin-collision.ts";
import { duplicatePolicy, settleDuplicates } from "../roles/checks/duplicate-name.ts";
import { notSearched, whyNotSearched } from "../roles/checks/file-not-searched.ts";
import { placeClash } from "../roles/clashes.ts";
import { splitNames } from "../roles/dialects/lists.ts";
import {
  deniedTools,
  isReported,
  memoryTools,
  type Reading,
  readValue,
  unlearntForms,
} from "../roles/dialects/read-role.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import { isOtherFormat, walkAsHost, walkMarkdown } from "../roles/walk.ts";

interface RoleFile extends Pick<Analysis, "text" | "outline" | "findings"> {
  file: string;
  name: string;
  /** Absent where the file could not be read. */
  reading?: Reading;
}

interface Slot {
  role: CatalogRole;
  from?: RoleFile;
}

/** Builds a host's catalog layer by layer, weakest first, and keeps the reason for every file left out. */
export class Catalog {
  private readonly reader: Reader;
  private readonly settings: ProjectSettings;
  private readonly files: Files;
  private readonly isExcluded: (path: string) => boolean;
  private readonly surroundings: Surroundings;
  private readonly slots = new Map<string, Slot>();
  private readonly seen: RoleFile[] = [];
  private isStopped = false;

  constructor(
    reader: Reader,
    settings: ProjectSettings,
    files: Files,
    isExcluded: (path: string) => boolean,
    surroundings: Surroundings,
  ) {
    this.surroundings = surroundings;
    this.isExcluded = isExcluded;
    this.files = files;
    this.reader = reader;
    this.settings = settings;
    for (const { name, tools = null, ...values } of reader.host.builtinRoles ?? []) {
      this.slots.set(name, {
        role: { name, description: null, source: "builtin", path: null, tools, ...values, overrides: [] },
      });
    }
  }

  /** `roots` are folders or single files. Those of all packs form one layer. */
  addLayer(source: RoleSource, roots: string[]): void {
    const isInPack = source === "pack";
    const files = roots.flatMap((root) => this.readRoot(root, isInPack));
    this.isStopped ||= files.some((file) => this.stopsListing(file, isInPack));
    for (const [name, namesakes] of groupBy(files, (file) => file.name))
      this.settleName(name, namesakes, source);
  }

  roles(): CatalogRole[] {
    const listed = [...this.slots.values()].filter(({ from }) => !this.isStopped && !from?.reading?.isHidden);
    return listed.map(({ role }) => role).sort((left, right) => left.name.localeCompare(right.name, "en"));
  }

  diagnostics(): Diagnostic[] {
    return this.seen.flatMap(({ findings, file, text }) => toDiagnostics(findings, file, text));
  }

  private readRoot(root: string, isInPack: boolean): RoleFile[] {
    const opened = isFolder(root) ? walkAsHost(root, this.reader.scan) : [root];
    const files = opened
      .filter((file) => !this.isExcluded(file))
      .map((file): RoleFile => {
        const context = {
          readers: [this.reader],
          stem: stemOf(file),
          isInPack,
          settings: this.settings,
          ...(!isInPack && { folder: dirname(file), surroundings: this.surroundings }),
        };
        const { readings, ...analysis } = checkRole(this.files.read(file), context);
        const reading = readings.get(this.reader.id);
        return { ...analysis, file, reading, name: reading?.name ?? context.stem };
      });
    for (const file of files) this.seen.push(file);
    if (isFolder(root)) this.explainUnopened(root, new Set(opened));
    return files;
  }

  private explainUnopened(root: string, opened: Set<string>): void {
    for (const file of walkMarkdown(root).filter((path) => !opened.has(path) && !this.isExcluded(path))) {
      const cause = whyNotSearched(file, root, this.reader.scan);
      if (!cause) continue;
      const isMeantAsRole =
        !isOtherFormat(file, root, this.reader.scan) && looksLikeRole(this.files.read(file));
      const finding: Finding = {
        ...notSearched(cause, this.reader),
        ...(!isMeantAsRole && { severity: "info", hint: undefined }),
      };
      this.seen.push({ file, name: stemOf(file), text: "", findings: [finding] });
    }
  }

  private stopsListing({ reading, findings }: RoleFile, isInPack: boolean): boolean {
    if (reading)
      return (this.reader.host.invalidRole === "stops" || Boolean(reading.learnt)) && isReported(reading);
    return (
      findings.some(({ code }) => code === "file-unreadable") && stopsOnUnreadable(this.reader, isInPack)
    );
  }

  private settleName(name: string, namesakes: RoleFile[], source: RoleSource): void {
    const policy = duplicatePolicy(this.reader, source === "pack");
    const valid = namesakes.filter(({ reading }) => reading?.refusals.length === 0);
    const collision = source === "pack" ? builtinCollision(name, this.reader) : undefined;
    if (collision) {
      for (const file of valid) this.note(file, collision);
      return;
    }
    const { winner, losers } = settleDuplicates(name, valid, policy, this.reader);
    for (const [file, clash] of losers) this.note(file, clash);
    if (winner) this.install(winner, source, losers.length > 0);
    else if (losers.length > 0) this.remove(name, valid);
    this.isStopped ||= policy === "stops" && losers.length > 0;

    if (source === "pack" || this.reader.host.invalidRole !== "removes-name") return;
    // Where the last file wins, a good one after a refused one brings the name back.
    const deciding =
      winner && policy === "last-wins" ? namesakes.slice(namesakes.indexOf(winner)) : namesakes;
    const refused = deciding.filter(({ reading, file }) => (reading ? isReported(reading) : !isFolder(file)));
    if (refused.length > 0) this.remove(name, refused);
  }

  private install(file: RoleFile, source: RoleSource, hasRivals: boolean): void {
    const { name, reading } = file;
    const weaker = this.slots.get(name);
    const overrides = weaker
      ? [...weaker.role.overrides, { source: weaker.role.source, path: weaker.role.path }]
      : [];
    const isContested = this.reader.learnt && (hasRivals || weaker);
    const unlearnt = [
      ...(reading ? unlearntForms(reading) : []),
      ...(isContested ? ["two files of one name"] : []),
    ];
    const role = {
      name,
      description: reading?.description ?? null,
      source,
      path: file.file,
      tools: reading?.tools ? [...reading.tools, ...memoryTools(reading, this.reader)] : null,
      ...(reading && valuesOf(reading, this.reader)),
      ...(unlearnt.length > 0 && { unlearnt }),
      overrides,
    };
    this.slots.set(name, { role, from: file });
    this.note(weaker?.from, {
      code: "role-overridden",
      cause: `${file.file} is also named ${quoted(name)}.`,
      effect: this.reader.learnt ? undefined : "use that file instead",
    });
    if (reading?.isHidden) {
      const key = this.reader.parser.hiddenBy?.key;
      this.note(file, {
        code: "role-hidden",
        key,
        cause: `"${key}" hides the role.`,
        effect: "leave it out of listings",
      });
    }
  }

  private remove(name: string, culprits: RoleFile[]): void {
    const cause = `${culprits[0]?.file} is also named ${quoted(name)}, and is refused.`;
    this.note(this.slots.get(name)?.from, {
      code: "role-overridden",
      severity: "warning",
      cause,
      effect: "offer no role of that name",
    });
    this.slots.delete(name);
  }

  private note(file: RoleFile | undefined, clash: Unplaced): void {
    file?.findings.push(placeClash({ ...clash, host: this.reader.id }, file.outline));
  }
}

function valuesOf(reading: Reading, reader: Reader): Partial<CatalogRole> {
  const read = (key: string): unknown => readValue(key, reading, reader);
  const [model, thinking] = [read("model"), read("thinking")];
  const denied = deniedTools(reading, reader);
  const aliases = [...new Set(splitNames(read("aliases") ?? read("alias"), reader))].filter(
    (alias) => alias !== reading.name,
  );
  return {
    ...(denied.length > 0 && { deniedTools: denied }),
    ...(typeof model === "string" && model !== "" && { model }),
    ...(typeof thinking === "string" && thinking !== "" && { thinking }),
    ...(aliases.length > 0 && { aliases }),
  };
}
