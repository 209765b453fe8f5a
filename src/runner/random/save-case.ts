import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import type { Case, CaseFile } from "../../../spec/generated/case-file.ts";
import { messageOf } from "../../errors.ts";

/** Saves a difference under a name of its own, and says where. A failure to write must not cost the report. */
export function saveCase(found: Case, folder: string, seed: number): string {
  const id = `${found.id}-${createHash("sha256").update(JSON.stringify(found)).digest("hex").slice(0, 8)}`;
  const file = join(folder, `${id.replaceAll("/", "--")}.yaml`);
  const content: CaseFile = { version: 1, cases: [{ ...found, id }] };
  try {
    mkdirSync(folder, { recursive: true });
    const origin = `# Found by --generate with --seed ${seed}. The expected values are the reference's.`;
    writeFileSync(file, `${origin}\n${stringify(content, { aliasDuplicateObjects: false })}`);
    return `The smallest input found is saved as ${file}; --cases runs it.`;
  } catch (error) {
    return `The input could not be saved as ${file}: ${messageOf(error)}`;
  }
}
