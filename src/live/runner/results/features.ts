import type { HostFeature } from "../../../../spec/generated/test-report.ts";

export function foundNames(features: HostFeature[] = []): string[] {
  return features.filter(({ status }) => status === "found").map(({ name }) => name);
}

/** What a run shows of each mode, key and folder that the host had and has lost. */
export function lostFeatures(had: string[] = [], features: HostFeature[] = []): HostFeature[] {
  return had.flatMap((name): HostFeature[] => {
    const now = features.find((feature) => feature.name === name);
    if (now) return now.status === "found" ? [] : [now];
    // A run lists only the modes and keys that its cases needed, but with any of them every folder.
    return name.startsWith("folder ") && features.length > 0
      ? [{ name, status: "absent", message: "No role was read from it." }]
      : [];
  });
}
