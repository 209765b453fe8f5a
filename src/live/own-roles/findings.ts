// What `test roles` says of each launch.

import { dialectHabits } from "../../../spec/dialects/parts/conversion.ts";
import type { Diagnostic, Severity } from "../../../spec/generated/test-roles-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { groupBy } from "../../base/group-by.ts";
import { listed, quoted } from "../../base/phrases.ts";
import { type Difference, judgeRole } from "../../static/roles/judge-role.ts";
import type { Outcome } from "./launch.ts";
import type { RoleToLaunch } from "./roles-to-launch.ts";

export interface Launch extends Outcome {
  role: RoleToLaunch;
  /** Where to report it. */
  file: string;
}

export function diagnostic(
  severity: Severity,
  code: string,
  file: string,
  message: string,
  hint?: string,
): Diagnostic {
  return { severity, code, message, file, line: 1, column: 1, ...(hint && { hint }) };
}

export function hintFor({ code }: Difference, { dialect = "" }: Host): string | undefined {
  const keys = Object.entries(dialectHabits[dialect]?.extensionToolsOffBy ?? {});
  if (code === "extension-tools-unlisted" && keys.length > 0)
    return `Write ${listed(keys.map(([key, value]) => `${key}: ${value}`))} to keep them out.`;
  return code === "tools-limit-ignored"
    ? '"rolecall check" gives the cause on a host that it knows.'
    : undefined;
}

/** `providers` are those that the set-up has. What several roles lack for one cause is said once. */
export function findingsOf(launches: Launch[], host: Host, providers: string[]): Diagnostic[] {
  const all = launches.flatMap((each) => {
    const { role, gets, reason = "", doubt, blocked = [] } = each;
    const its = quoted(role.name);
    const found = (severity: Severity, code: string, message: string, cause?: string, hint?: string) => ({
      diagnostic: diagnostic(severity, code, each.file, message, hint),
      name: role.name,
      cause: `${code} ${cause ?? `${its} ${message}`}`,
    });
    const named = role.models.flatMap((model) => /^[^/]+(?=\/)/.exec(model) ?? []);
    const absent = named.some((name) => providers.includes(name)) ? undefined : named[0];
    const lacksProvider = absent && `This set-up has no provider ${quoted(absent)}.`;
    const cause = (text: string): string => text.replaceAll(role.name, "");
    if (!gets && role.isOff)
      return [found("info", "role-hidden", `${its} is turned off, and does not start.`)];
    if (!gets && doubt)
      return [found("warning", "role-not-tried", `${its} could not be tried. ${doubt}`, cause(doubt))];
    const lack = /tools were unavailable: .*?\.(?=\s|$)/.exec(reason)?.[0] ?? lacksProvider;
    if (!gets) {
      return [
        found(
          "error",
          "role-not-launched",
          `${its} does not start. ${reason}`,
          lack ?? cause(reason),
          lacksProvider,
        ),
      ];
    }
    return [
      ...(reason
        ? [
            found(
              "warning",
              "background-only",
              `${its} starts only in the background. In the foreground, these ${lack}`,
            ),
          ]
        : []),
      ...(doubt ? [found("warning", "role-unproved", `${its} started, and is not proved. ${doubt}`)] : []),
      ...(blocked.length > 0
        ? [
            found(
              "info",
              "tool-blocked",
              `The child of ${its} is offered ${listed(blocked)}, but a call did not run.`,
            ),
          ]
        : []),
      ...judgeRole(role, gets).map((difference) => {
        const { severity, code, message } = difference;
        const ofModel = code === "model-differs" ? lacksProvider : undefined;
        const shared = /^(tools-unprovided|(thinking|model)-differs)$/.test(code)
          ? (ofModel ?? message.replace(its, ""))
          : undefined;
        return found(severity, code, message, shared, ofModel ?? hintFor(difference, host));
      }),
    ];
  });
  return [...groupBy(all, ({ cause }) => cause).values()].flatMap(([first, ...others]) => {
    const rest = others.length > 0 ? ` The same holds for ${listed(others.map(({ name }) => name))}.` : "";
    return first ? [{ ...first.diagnostic, message: first.diagnostic.message + rest }] : [];
  });
}
