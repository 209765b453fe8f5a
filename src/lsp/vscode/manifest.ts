import { settingsFileName } from "../../../spec/check-constants.ts";

/** The extension's package.json. */
export function extensionManifest({ version, license }: { version: string; license: string }): object {
  return {
    name: "rolecall",
    publisher: "rolecall",
    displayName: "rolecall",
    description:
      "Diagnostics, completion and fixes for the roles, configs and requests of Pi's subagent hosts",
    version,
    license,
    categories: ["Linters"],
    engines: { vscode: "^1.91.0" },
    main: "dist/extension.cjs",
    files: ["dist", "spec", "LICENSE", "README.md"],
    activationEvents: ["onLanguage:markdown", "onLanguage:json"],
    capabilities: { untrustedWorkspaces: { supported: true } },
    contributes: {
      jsonValidation: [{ fileMatch: settingsFileName, url: "./spec/schemas/settings.json" }],
    },
  };
}
