import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith, repository } from "./cli.ts";

/** The plain small host, with its source edited. */
export function editedSmallHost(edit) {
  const copy = folderWith();
  cpSync(join(repository, "conformance/small-hosts"), copy, { recursive: true });
  const file = join(copy, "small-host.js");
  writeFileSync(file, edit(readFileSync(file, "utf8")));
  return join(copy, "shapes/plain");
}
