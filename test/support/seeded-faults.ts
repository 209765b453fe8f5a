import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { parse } from "yaml";
import { testAdapter } from "../../src/live/runner/test-adapter.ts";
import { testCombinations } from "../../src/live/runner/test-combinations.ts";
import { testHost } from "../../src/live/runner/test-host.ts";
import { testPack } from "../../src/live/runner/test-pack.ts";
import { buildReferenceAdapter, buildReferenceHost } from "../../src/tooling/build/reference.ts";
import { folderWith, repository } from "./cli.ts";
import { piPath } from "./real-packages.ts";

/** Each has `caughtBy` (a case), `fault`, `in` (adapter, model-pack, reference:NAME, fixture:NAME or small-host:NAME) and, but for a small host, `edits` below reference/. `says` is in the failure's message, and `cause` is its cause where that is no mismatch. */
export const seededFaults = globSync("conformance/faults/*.yaml", { cwd: repository, absolute: true })
  .sort()
  .flatMap((file) => parse(readFileSync(file, "utf8")));

const sourceOf = (file) => join(repository, "reference", file);

/** The edited text of each file that a fault touches. An edit that no longer fits the reference throws. */
export function editedFiles({ edits }) {
  const edited = new Map();
  for (const { file, find, replace } of edits) {
    const text = edited.get(file) ?? readFileSync(sourceOf(file), "utf8");
    if (!text.includes(find)) throw new Error(`reference/${file} no longer holds: ${find}`);
    edited.set(
      file,
      text.replace(find, () => replace),
    );
  }
  return edited;
}

function patching(edited) {
  const contents = new Map([...edited].map(([file, text]) => [sourceOf(file), text]));
  const setup = (build) =>
    build.onLoad({ filter: /\.ts$/ }, ({ path }) =>
      contents.has(path) ? { contents: contents.get(path), loader: "ts" } : undefined,
    );
  return [{ name: "seeded fault", setup }];
}

export function brokenPack(fault) {
  const folder = folderWith();
  const pack = join(folder, "model-pack");
  cpSync(sourceOf("model-pack"), pack, { recursive: true });
  for (const [file, text] of editedFiles(fault))
    writeFileSync(join(folder, file), text.replaceAll("{folder}", pack));
  return pack;
}

/** A copy of a fixture, which a combination then takes for the real package. */
function brokenFixture(fault) {
  const folder = folderWith();
  cpSync(join(repository, "conformance/fixtures", fault.in.replace("fixture:", "")), folder, {
    recursive: true,
  });
  for (const [file, text] of editedFiles(fault)) writeFileSync(join(folder, basename(file)), text);
  return folder;
}

/** Builds the faulty variant outside the repository and runs the suite on it. */
export async function runFaulty(fault, options) {
  const live = { pi: piPath(), ...options };
  if (fault.in.startsWith("small-host:")) {
    const broken = join(repository, "conformance/small-hosts/broken");
    const host = join(broken, `${fault.in.replace("small-host:", "")}.js`);
    return testHost(host, {
      ...live,
      ...(!fault.discovers && { description: join(broken, `${fault.describedAs ?? "description"}.yaml`) }),
    });
  }
  if (fault.in === "model-pack") return testPack(brokenPack(fault), live);
  if (fault.in.startsWith("fixture:")) return testCombinations({ ...live, with: [brokenFixture(fault)] });
  const folder = folderWith();
  const plugins = patching(editedFiles(fault));
  if (fault.in === "adapter") {
    await buildReferenceAdapter(join(folder, "adapter.mjs"), plugins);
    return testAdapter([process.execPath, join(folder, "adapter.mjs")], options);
  }
  await buildReferenceHost(fault.in.replace("reference:", ""), folder, plugins);
  return testHost(folder, live);
}
