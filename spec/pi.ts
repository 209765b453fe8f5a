export const piPackageName = "@earendil-works/pi-coding-agent";

export const oldestPi = "1.0.0";

export const oldestNodeForPi = "22.19.0";

/** Pi supplies these to every package, and releases them under one version number. */
export const piFamily = [
  piPackageName,
  "@earendil-works/pi-ai",
  "@earendil-works/pi-agent-core",
  "@earendil-works/pi-tui",
];
