import {
  DefaultPackageManager,
  getAgentDir,
  hasTrustRequiringProjectResources,
  ProjectTrustStore,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import type { ConfiguredInPi, ConfiguredResource, SettingsQuestion } from "./probe-protocol.ts";

/** Leaves sources, filters and precedence to Pi's own code. The settings are held in memory, so none is locked or rewritten. */
export async function resolveSettings({
  home,
  agentDir,
  cwd,
  settings,
  trustProject,
}: SettingsQuestion): Promise<ConfiguredInPi> {
  const load = (projectTrusted: boolean): SettingsManager =>
    SettingsManager.fromStorage(
      { withLock: (scope, read) => void read(settings[scope]) },
      { projectTrusted },
    );
  // The saved decisions are a copy in this Pi's own folder.
  const saved = new ProjectTrustStore(getAgentDir()).get(cwd);

  // Pi expands ~ and finds ~/.agents from the environment.
  const { HOME, USERPROFILE } = process.env;
  Object.assign(process.env, { HOME: home, USERPROFILE: home });
  try {
    const isProjectTrusted =
      trustProject ??
      saved ??
      (!hasTrustRequiringProjectResources(cwd) || load(false).getDefaultProjectTrust() === "always");
    const manager = new DefaultPackageManager({ cwd, agentDir, settingsManager: load(isProjectTrusted) });
    const found = await manager.resolve(async () => "skip");
    const resources = (["extensions", "skills", "prompts"] as const).flatMap((kind) =>
      found[kind]
        .filter(({ enabled }) => enabled)
        .map(
          ({ path, metadata }): ConfiguredResource => ({
            kind,
            path,
            scope: metadata.scope === "project" ? "project" : "user",
            ...(metadata.origin === "package" && {
              source: metadata.source,
              packageRoot: metadata.packageRoot,
            }),
          }),
        ),
    );
    return { isProjectTrusted, packages: manager.listConfiguredPackages(), resources };
  } finally {
    Object.assign(process.env, { HOME, USERPROFILE });
  }
}
