import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { repository } from "../support/cli.ts";

const architecture = readFileSync(`${repository}docs/architecture.md`, "utf8");
const layers = [...architecture.matchAll(/^\| `src\/([a-z/-]+)` \|/gm)].map(([, folder]) => folder);
const layerOf = (file) => layers.findIndex((layer) => file.startsWith(`src/${layer}/`));

const below = (folder) => readdirSync(`${repository}src/${folder}`).filter((name) => !name.includes("."));

test("the architecture page lists every folder of src", () => {
  const folders = below("").flatMap((name) =>
    ["base", "static", "live"].includes(name) ? below(name).map((inner) => `${name}/${inner}`) : name,
  );
  expect(layers.toSorted()).toEqual(folders.sort());
});

test("a folder of src imports only from those listed before it", () => {
  const imports = globSync("src/**/*.ts", {
    cwd: repository,
    ignore: "src/{index,library,testing}.ts",
  }).flatMap((file) =>
    [...readFileSync(repository + file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(
      ([, path]) => [file, join(dirname(file), path)],
    ),
  );
  expect(imports.length).toBeGreaterThan(500);
  expect(
    imports.filter(([file, target]) => target.startsWith("src/") && layerOf(target) > layerOf(file)),
  ).toEqual([]);
});

test("every path that the architecture page names exists", () => {
  const paths = architecture.match(/(?<=`)(?:src|spec|conformance|docs)\/[a-z./-]+(?=`)/g);
  expect(paths.length).toBeGreaterThan(40);
  expect(paths.filter((path) => !existsSync(repository + path))).toEqual([]);
});
