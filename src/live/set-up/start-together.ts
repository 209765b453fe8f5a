import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import { mentionsPath } from "../../base/files/paths.ts";
import { ownerOf } from "../../base/installed/pi-package.ts";
import type { JsonObject } from "../../base/json.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { TargetFailure } from "../../rig/target.ts";
import { diagnostic, type Member } from "./member.ts";
import { noLooseExtensions } from "./user-settings.ts";

export interface Started {
  /** Absent if Pi does not start, and no package can be blamed. */
  session?: PiSession;
  loaded: Member[];
  diagnostics: CompatDiagnostic[];
}

interface Blame {
  culprit?: Member;
  diagnostic: CompatDiagnostic;
}

/** Starts Pi with these packages in this order. One that stops Pi is reported and left out, until the rest start. */
export async function startTogether(
  setup: PiSetup,
  members: Member[],
  settings: JsonObject,
  env?: NodeJS.ProcessEnv,
): Promise<Started> {
  const started: Started = { loaded: members, diagnostics: [] };
  const trail = join(setup.scratch.root, "trail");
  for (;;) {
    const { loaded } = started;
    rmSync(trail, { force: true });
    const withMarker = (member: Member, index: number): unknown[] => [
      marker(setup, trail, index),
      member.entry ?? member.source,
    ];
    const parentOnly = loaded.flatMap((member, index) =>
      member.origin === "parent-only" ? withMarker(member, index) : [],
    );
    const packages = loaded.flatMap((member, index) =>
      member.origin === "parent-only" ? [] : withMarker(member, index),
    );
    setup.usersSettings = { extensions: [noLooseExtensions], ...settings, packages };
    setup.setPackages([]);
    const session = setup.spawn({
      args: ["--approve", ...parentOnly.flatMap((source) => ["-e", String(source)])],
      env,
    });
    try {
      return { ...started, session: await session.ready() };
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
      await session.process.ended;
      const lastStarted = existsSync(trail) ? loaded[Number(readFileSync(trail, "utf8"))] : undefined;
      const blames = blame(error, session.takeNotices().join("\n"), loaded, lastStarted);
      started.diagnostics.push(...blames.map((each) => each.diagnostic));
      started.loaded = loaded.filter((member) => !blames.some(({ culprit }) => culprit === member));
      if (started.loaded.length === loaded.length) return { ...started, loaded: [] };
    }
  }
}

/** An extension that notes whose turn is next, since a package that hangs or exits leaves no other trace. */
function marker({ scratch }: PiSetup, trail: string, index: number): string {
  const file = join(scratch.root, "markers", `${index}.mjs`);
  const note = `writeFileSync(${JSON.stringify(trail)}, "${index}")`;
  scratch.write(
    file,
    `import { writeFileSync } from "node:fs";\nexport default (pi) => { ${note}; pi.on("session_start", () => ${note}); };\n`,
  );
  return file;
}

function blame(
  failure: TargetFailure,
  said: string,
  members: Member[],
  lastStarted: Member | undefined,
): Blame[] {
  const reported = [
    ...said.matchAll(/Failed to load extension "(.+?)": (?:Failed to load extension: )?(.*)/g),
  ].map(([, path = "", reason = ""]): Blame => {
    const culprit = ownerOf(members, path);
    const [, what, otherPath = ""] = reason.match(/^((?:Tool|Flag) ".+?") conflicts with (.+)$/) ?? [];
    const owners = [ownerOf(members, otherPath), culprit].flatMap((owner) => owner ?? []);
    if (what) {
      const names = owners
        .map(({ name }) => name)
        .sort()
        .join(" and ");
      return {
        culprit,
        diagnostic: diagnostic(
          "error",
          "tool-conflict",
          owners,
          `${what} is registered by both ${names}, so Pi exits at start.`,
        ),
      };
    }
    return {
      culprit,
      diagnostic: diagnostic(
        "error",
        "package-fails",
        owners,
        `${culprit?.name ?? path} fails to load, so Pi exits at start: ${reason}`,
      ),
    };
  });
  if (reported.length > 0) return reported;

  // A throw from a timer can come during a later package's turn, but its stack names the file.
  const stack = said
    .split("\n")
    .filter((line) => /^\s+at /.test(line))
    .join("\n");
  const culprit = members.find(({ folder }) => mentionsPath(stack, folder)) ?? lastStarted;
  const message = `${culprit?.name ?? "Something"} keeps Pi from starting. ${failure.message}`;
  return [{ culprit, diagnostic: diagnostic("error", "package-fails", culprit ? [culprit] : [], message) }];
}
