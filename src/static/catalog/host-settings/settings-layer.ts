import type { SubagentsSection } from "../../../../spec/generated/pi-subagents-settings.ts";
import type { Diagnostic } from "../../../../spec/generated/roles-report.ts";
import { validatePiSubagentsSettings } from "../../../../spec/generated/validators/pi-subagents-settings.ts";
import type { SchemaProblem } from "../../../../spec/validator.ts";
import type { Finding, Unplaced } from "../../../base/diagnostics/finding.ts";
import { bareParse, type JsonSource, jsonSource } from "../../../base/diagnostics/json-source.ts";
import type { Files } from "../../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import { publishedSchema } from "../../../base/formats/published-schemas.ts";
import { groupBy } from "../../../base/group-by.ts";
import { isObject, parseObject } from "../../../base/json.ts";
import { atPointer, stepsOf } from "../../../base/json-pointer.ts";
import { quoted } from "../../../base/phrases.ts";
import { didYouMean } from "../../../base/suggest.ts";
import { keySlips } from "../../roles/checks/unknown-key.ts";
import type { Reader } from "../../roles/dialects/reader.ts";

const effect = "list and launch no role at all";

const keysOf = (definition: string): string[] =>
  Object.keys(
    atPointer(publishedSchema("pi-subagents-settings"), `/definitions/${definition}/properties`) ?? {},
  );

/** A host with keys of its own in Pi's settings parses them itself, and refuses some files that Pi takes. */
export function settingsRefusal(json: JsonSource, { id }: Reader): Finding | undefined {
  const refusal = json.refusal(bareParse, "config-invalid");
  if (!refusal || refusal.code === "limit-exceeded") return undefined;
  return { ...refusal, host: id, effect: "fail to list any role at all" };
}

/** The section of pi-subagents in one of Pi's settings files. */
export class SettingsLayer {
  readonly file: string;
  /** Empty where it is faulty. */
  readonly section: SubagentsSection = {};
  readonly isRefused: boolean = false;
  private readonly reader: Reader;
  private readonly json: JsonSource;
  private readonly findings: Finding[] = [];

  constructor(file: string, reader: Reader, files: Files) {
    this.file = file;
    this.reader = reader;
    this.json = jsonSource(files.has(file) ? files.read(file) : { text: "{}" });
    const refusal = settingsRefusal(this.json, reader);
    if (refusal) {
      this.findings.push(refusal);
      this.isRefused = true;
      return;
    }
    const { subagents } = parseObject(this.json.text) ?? {};
    if (!isObject(subagents)) return;
    for (const { path, ...slip } of keySlips(subagents, keysOf("SubagentsSection")))
      this.note(path, { ...slip, code: "config-key-unknown", severity: "warning" });
    // The host passes over these where they are no maps.
    const settings = {
      subagents: {
        ...subagents,
        agentOverrides: isObject(subagents.agentOverrides) ? subagents.agentOverrides : {},
      },
    };
    if (validatePiSubagentsSettings(settings)) {
      this.section = settings.subagents;
      return;
    }
    // Older releases take other keys, and pass over more.
    this.isRefused = reader.host.release === reader.host.newest;
    this.explain(validatePiSubagentsSettings.errors ?? []);
  }

  /** `path` starts below the section. */
  note(path: (string | number)[], finding: Unplaced): void {
    this.findings.push({ ...finding, ...this.json.spanAt(["subagents", ...path]), host: this.reader.id });
  }

  diagnostics(): Diagnostic[] {
    return toDiagnostics(this.findings, this.file, this.json.text);
  }

  private explain(problems: SchemaProblem[]): void {
    const consequence: Partial<Finding> = this.isRefused
      ? { effect }
      : { severity: "warning", hint: `That is known only of ${this.reader.host.newest}.` };
    const pathOf = ({ instancePath, params }: SchemaProblem): string[] => [
      ...stepsOf(instancePath).slice(1),
      ...(typeof params.additionalProperty === "string" ? [params.additionalProperty] : []),
    ];
    // A bad item of a list is also reported for the list itself.
    const ofKeys = groupBy(problems, (problem) => JSON.stringify(pathOf(problem)).replace(/,"\d+"\]$/, "]"));
    for (const [key, [first]] of ofKeys) {
      const path: string[] = JSON.parse(key);
      const name = path.at(-1) ?? "";
      if (first.keyword !== "additionalProperties") {
        const values =
          first.keyword === "enum" ? ` It takes ${[first.params.allowedValues].flat().join(", ")}.` : "";
        this.note(path, {
          code: "config-invalid",
          cause: `${quoted(name)} does not take this value.${values}`,
          ...consequence,
        });
        continue;
      }
      const { retiredKeys = {} } = this.reader.refuses;
      const hint = Object.hasOwn(retiredKeys, name)
        ? retiredKeys[name]
        : didYouMean(name, keysOf("RoleOverride")).trim();
      this.note(path, {
        code: "config-key-unknown",
        cause: `An override cannot have ${quoted(name)}.`,
        hint,
        ...consequence,
      });
    }
  }
}
