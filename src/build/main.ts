import { rmSync } from "node:fs";
import { packagePath } from "../package-root.ts";
import { writeParsedCases } from "../runner/cases/parsed-cases.ts";
import { buildDeclarations, writeRequireEntries } from "./library.ts";
import { writeLicences } from "./licences.ts";
import { buildPrograms } from "./programs.ts";
import { buildReference } from "./reference.ts";
import { buildTools } from "./tools.ts";

rmSync(packagePath("dist"), { recursive: true, force: true });
writeLicences(await Promise.all([buildTools(), ...buildPrograms(), ...buildReference()]));
buildDeclarations();
writeRequireEntries();
writeParsedCases();
