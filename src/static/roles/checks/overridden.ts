// Pi's settings can replace a role's keys, and then the file alone does not say what its child gets.
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { isSelector } from "../dialects/lists.ts";
import type { Reader } from "../dialects/reader.ts";
import type { FileOnHost } from "../file-on-host.ts";
import { partOf } from "../meant-role.ts";

/** A list of tools in an override. Null where it lifts the limit. */
export function overridingTools(value: unknown, reader: Reader): string[] | null {
  if (value === "inherit") return null;
  const names = Array.isArray(value) ? value.map((name) => String(name).trim()) : [];
  return names.filter((name) => name !== "" && !isSelector(name, reader));
}

/** A fault in a replaced key is only a note. The other keys are held to the tools that the override gives. */
export function underOverride(onHost: FileOnHost, check: (onHost: FileOnHost) => Finding[]): Finding[] {
  const { outline, role, reading, reader, context } = onHost;
  const { frontmatter, refusals, name } = reading;
  const override =
    reader.host.settingsKeys && refusals.length === 0 && context.surroundings?.overrideOf(name);
  if (!override || !frontmatter) return check(onHost);

  const { denyKey = "" } = reader.tools;
  const limits = role.limits.filter(({ kind, entry }) =>
    kind === "allow" ? "tools" in override : entry?.key === denyKey && denyKey in override,
  );
  const replaced = [
    ...limits.map((limit) => limit.entry ?? limit),
    ...outline.entries.filter(
      (entry) => (partOf(entry) ?? "") in override && !entry.bareKey.endsWith("models"),
    ),
  ];
  const isReplaced = ({ start }: Finding): boolean =>
    replaced.some((each) => each.start <= start && start < each.end);
  const fields = new Map(frontmatter.fields);
  if (denyKey in override) fields.set(denyKey, overridingTools(override[denyKey], reader)?.join());
  const tools = "tools" in override ? overridingTools(override.tools, reader) : reading.tools;
  const notes = check(onHost)
    .filter(isReplaced)
    .map(
      ({ cause, effect: _, ...finding }): Finding => ({
        ...finding,
        severity: "info",
        cause: `${cause} For now, an override in Pi's settings replaces this.`,
      }),
    );
  const overridden = { ...onHost, reading: { ...reading, tools, frontmatter: { ...frontmatter, fields } } };
  return [...notes, ...check(overridden).filter((finding) => !isReplaced(finding))];
}
