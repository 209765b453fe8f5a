import { cpSync, rmSync } from "node:fs";
import { packagePath } from "../../package-root.ts";
import { builtFolders, generateAll, writeGenerated } from "../generate/generate-all.ts";
import { buildDeclarations, writeRequireEntries } from "./library.ts";
import { writeLicences } from "./licences.ts";
import { buildPrograms } from "./programs.ts";
import { buildReference } from "./reference.ts";
import { buildTools } from "./tools.ts";

writeGenerated(packagePath(), await generateAll(packagePath()), builtFolders);
rmSync(packagePath("dist"), { recursive: true, force: true });
writeLicences(await Promise.all([buildTools(), ...buildPrograms(), ...buildReference()]));
cpSync(packagePath("src/tooling/vscode/README.md"), packagePath("dist/vscode-readme.md"));
buildDeclarations();
writeRequireEntries();
// This module imports generated code, which a fresh clone lacks until now.
const { writeParsedCases } = await import("../../live/runner/cases/parsed-cases.ts");
writeParsedCases();
