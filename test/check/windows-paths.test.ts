// Simulated: Node's own rules for Windows paths, over a disk that is only a list of folders.
import { expect, test, vi } from "vitest";
import {
  pathBelow,
  resolvePlaces,
  resolveTyped,
  selfAndAncestors,
  shownPath,
} from "../../src/base/files/paths.ts";
import { endsIn, withOwnName } from "../../src/base/files/spelling.ts";
import { pathOf } from "../../src/lsp/open-files.ts";
import { expandArgument } from "../../src/static/check/targets.ts";

const disk = vi.hoisted(() => [
  "C:\\Program Files (x86)",
  "D:\\[team]\\roles",
  "\\\\server\\share\\roles",
  "C:\\Users\\Zoë\\Herdr-Agents\\Config.JSON",
  "C:\\Users\\Zoë\\scout.md",
]);

vi.mock("node:path", async (original) => (await original()).win32);
vi.mock("../../src/package-root.ts", () => ({}));
vi.mock("node:url", async (original) => {
  const url = await original();
  return { ...url, fileURLToPath: (href) => url.fileURLToPath(href, { windows: true }) };
});
vi.mock("node:fs", async (original) => {
  const find = (path) => disk.find((each) => each.toLowerCase() === path.toLowerCase());
  const stat = (path) =>
    find(path) && { isDirectory: () => !path.includes("."), isSymbolicLink: () => false };
  const realpathSync = { native: (path) => find(path) ?? path };
  return { ...(await original()), statSync: stat, lstatSync: stat, realpathSync };
});
vi.mock("tinyglobby", async (original) => ({
  ...(await original()),
  globSync: (pattern) => [pattern.replace("**", "sub").replace("*", "a")],
}));

const home = "C:\\Users\\Zoë";

test.for([
  [() => pathBelow("c:\\my project", "C:\\My Project\\roles\\a.md"), "roles/a.md"],
  [() => pathBelow("C:\\", "C:\\roles"), "roles"],
  [() => pathBelow("C:\\p", "D:\\p\\a.md"), undefined],
  [() => pathBelow("C:\\p", "C:\\p2\\a.md"), undefined],
  [() => shownPath("\\\\server\\share\\a.md", "C:\\p"), "\\\\server\\share\\a.md"],
  [() => selfAndAncestors("\\\\server\\share\\a"), ["\\\\server\\share\\a", "\\\\server\\share\\"]],
  [() => resolveTyped("D:\\", "/c/Users/host", home), "C:\\Users\\host"],
  [() => resolveTyped("D:\\", "/mnt/e", home), "E:\\"],
  [() => resolveTyped("D:\\", "/cache/host", home), "D:\\cache\\host"],
  [() => resolveTyped("D:\\", "~\\.pi/agent", home), `${home}\\.pi\\agent`],
  [
    () => resolvePlaces({ cwd: "c:/p", home, agentDir: "c:\\pi" }),
    { cwd: "C:\\p", home, agentDir: "C:\\pi" },
  ],
  [() => pathOf("file:///c%3A/My%20Roles%20%231/a.md"), "C:\\My Roles #1\\a.md"],
  [() => endsIn(`${home}\\Herdr-Agents\\Config.JSON`, "herdr-agents/config.json"), true],
  [() => withOwnName(`${home}\\SCOUT.MD`), `${home}\\scout.md`],
])("Windows path %#", ([compute, expected]) => {
  expect(compute()).toEqual(expected);
});

test.for([
  ["C:\\Program Files (x86)\\**\\*.md", "C:\\Program Files (x86)\\sub\\a.md"],
  ["D:/[team]/roles/*.md", "D:\\[team]\\roles\\a.md"],
  ["\\\\server\\share\\roles\\*.md", "\\\\server\\share\\roles\\a.md"],
])("the pattern %s is matched below its folder", ([pattern, match]) => {
  expect(expandArgument(pattern, { cwd: home })).toEqual([match]);
});
