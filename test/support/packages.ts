import { join } from "node:path";
import { folderWith, repository } from "./cli.ts";

export const fixture = (name) => join(repository, "conformance/fixtures", name);
export const modelPack = join(repository, "reference/model-pack");

/** The files of a package with one extension, whose function has this body. */
export function packageFiles(name, body, { manifest = {}, files = {}, at = "" } = {}) {
  const all = {
    "package.json": {
      name,
      version: "1.0.0",
      type: "module",
      pi: { extensions: ["./index.js"], skills: ["./skills"] },
      ...manifest,
    },
    "index.js": `import * as fs from "node:fs";\nimport { spawn } from "node:child_process";\nexport default async function (pi) {\n${body}\n}\n`,
    ...files,
  };
  return Object.fromEntries(Object.entries(all).map(([path, content]) => [join(at, path), content]));
}

export const packageWith = (...args) => folderWith(packageFiles(...args));

export const registersTool = (name, execute = "() => ({ content: [] })") =>
  `pi.registerTool({ name: "${name}", label: "x", description: "x", parameters: { type: "object", properties: {} }, execute: async (...args) => (${execute})(...args) });`;

export const registersCommand = (name) => `pi.registerCommand("${name}", { handler() {} });`;

export const skill = (name) => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: A skill\n---\nDo it.\n`,
});
