import { basename } from "node:path";
import {
  DefaultPackageManager,
  getAgentDir,
  loadSkills,
  type PackageSource,
  type ResolvedResource,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import type { ResolvedInPi } from "./probe-protocol.ts";

/** Asks Pi's own package manager, so that manifests, globs and filters mean what they mean to Pi. */
export async function resolvePackage(source: unknown): Promise<ResolvedInPi> {
  const folders = { cwd: process.cwd(), agentDir: getAgentDir() };
  const settingsManager = SettingsManager.inMemory({ packages: [source as PackageSource] });
  const found = await new DefaultPackageManager({ ...folders, settingsManager }).resolve(async () => "skip");
  const paths = (resources: ResolvedResource[]): string[] =>
    resources
      .filter(({ enabled, metadata }) => enabled && metadata.origin === "package")
      .map(({ path }) => path);
  const { skills } = loadSkills({ ...folders, skillPaths: paths(found.skills), includeDefaults: false });
  return {
    extensions: paths(found.extensions),
    prompts: paths(found.prompts).map((path) => basename(path, ".md")),
    skills: skills.map(({ name, filePath }) => ({ name, path: filePath })),
  };
}
