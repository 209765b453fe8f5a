import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { piPath } from "../support/real-packages.ts";
import { barePiStart, bin, interleaved, node, ratioRow, withFolder } from "./measure.ts";

const fixture = (name) => fileURLToPath(new URL(`../../conformance/fixtures/${name}`, import.meta.url));

function distinctPack(folder, index) {
  const pack = join(folder, `pack-${index}`);
  cpSync(fixture("one-role-pack"), pack, { recursive: true });
  renameSync(join(pack, "roles/archivist.md"), join(pack, `roles/role-${index}.md`));
  for (const [file, from, to] of [
    ["package.json", "one-role-pack", `pack-${index}`],
    [`roles/role-${index}.md`, "archivist", `role-${index}`],
  ]) {
    writeFileSync(join(pack, file), readFileSync(join(pack, file), "utf8").replace(from, to));
  }
  return pack;
}

export default function compat() {
  return withFolder(async (folder) => {
    // With the real host the pair clashes, which costs more than a clean one.
    const host = process.env.PI_HERDR_AGENTS_HOST || "reference:role-packs";
    const two = [host, fixture("six-role-pack")];
    const ten = [...two, ...Array.from({ length: 8 }, (_, index) => distinctPack(folder, index))];
    const run = (packages) => () =>
      node(
        [bin, "compat", ...packages, "--pi", piPath()],
        new RegExp(`^${packages.length} packages[^]*\\d errors?,`),
      );
    const ms = await interleaved({ bare: barePiStart(folder), two: run(two), ten: run(ten) });
    return [
      ratioRow("compat of two packages / bare Pi start", ms.two, ms.bare, 6),
      ratioRow("compat of ten packages / bare Pi start", ms.ten, ms.bare, 10),
    ];
  });
}
