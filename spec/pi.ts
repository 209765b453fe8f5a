export const piPackageName = "@earendil-works/pi-coding-agent";

export const oldestPi = "1.0.3";

/** Any patch release of it counts as tested. */
export const newestTestedPi = "1.11";

export const oldestNodeForPi = "22.19.0";

/** Pi supplies these to every package, and releases them under one version number. */
export const piFamily = [
  piPackageName,
  "@earendil-works/pi-ai",
  "@earendil-works/pi-agent-core",
  "@earendil-works/pi-tui",
];

/** The packages that an extension can import without depending on them. */
export const suppliedByPi =
  /^(@(earendil-works|mariozechner)\/pi-(coding-agent|ai|agent-core|tui)|(@sinclair\/)?typebox)$/;
