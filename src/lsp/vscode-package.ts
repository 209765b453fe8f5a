// The VS Code package, put together from the installed rolecall. Shipping it ready-made would hold all of the code twice.
import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { settingsFileName } from "../../spec/check-constants.ts";
import { namesIn } from "../base/files/paths.ts";
import { ownVersion, packagePath } from "../package-root.ts";

const name = "rolecall";
const description =
  "Diagnostics, completion and fixes for the roles, configs and requests of Pi's subagent hosts";
const engine = "^1.91.0";

const contentTypes = {
  js: "application/javascript",
  cjs: "application/javascript",
  json: "application/json",
  md: "text/markdown",
  txt: "text/plain",
  vsixmanifest: "text/xml",
};

export function vscodePackage(): Buffer {
  const inFolder = (folder: string, wanted: RegExp): string[] =>
    namesIn(packagePath(folder))
      .filter((file) => wanted.test(file))
      .map((file) => `${folder}/${file}`);
  const copied = [
    ...inFolder("dist", /\.(js|txt)$|^vscode-client\.cjs$/),
    ...inFolder("spec/schemas", /\.json$/),
  ];
  const types = Object.entries(contentTypes).map(
    ([ending, type]) => `<Default Extension=".${ending}" ContentType="${type}"/>`,
  );
  return Buffer.from(
    zipSync({
      "[Content_Types].xml": xml(
        `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${types.join("")}</Types>`,
      ),
      "extension.vsixmanifest": xml(packageManifest()),
      "extension/package.json": Buffer.from(JSON.stringify(extensionManifest(), null, 2)),
      "extension/README.md": readFileSync(packagePath("dist/vscode-readme.md")),
      "extension/LICENSE.txt": readFileSync(packagePath("LICENSE")),
      ...Object.fromEntries(copied.map((file) => [`extension/${file}`, readFileSync(packagePath(file))])),
    }),
  );
}

function xml(root: string): Buffer {
  return Buffer.from(`<?xml version="1.0" encoding="utf-8"?>\n${root}\n`);
}

function packageManifest(): string {
  return `<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${name}" Version="${ownVersion()}" Publisher="${name}"/>
    <DisplayName>${name}</DisplayName>
    <Description>${description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${engine}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>`;
}

function extensionManifest(): object {
  return {
    name,
    publisher: name,
    displayName: name,
    description,
    version: ownVersion(),
    license: "MIT",
    categories: ["Linters"],
    engines: { vscode: engine },
    // For the server. VS Code loads the client by its ending.
    type: "module",
    main: "dist/vscode-client.cjs",
    activationEvents: ["onLanguage:markdown", "onLanguage:json"],
    capabilities: { untrustedWorkspaces: { supported: true } },
    contributes: {
      jsonValidation: [{ fileMatch: settingsFileName, url: "./spec/schemas/settings.json" }],
    },
  };
}
