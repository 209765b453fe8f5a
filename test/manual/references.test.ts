import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { expect, test } from "vitest";
import { repository, rolecall } from "../support/cli.ts";
import { commandsOf, generatedPages, tokensOf, writtenPages } from "./pages.ts";

const anchors = new Map();

function anchorsOf(page) {
  if (!anchors.has(page)) {
    const slugger = new Slugger();
    const headings = tokensOf(page, "heading").map(({ text }) => slugger.slug(text));
    const ids = [...readFileSync(join(repository, page), "utf8").matchAll(/<a id="([^"]+)"/g)];
    anchors.set(page, new Set([...headings, ...ids.map(([, id]) => id)]));
  }
  return anchors.get(page);
}

function leadsSomewhere(page, href) {
  const [path, anchor] = href.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(repository, target)) && (!anchor || anchorsOf(target).has(anchor));
}

const mentions = () =>
  writtenPages.flatMap((page) => [
    ...commandsOf(page),
    ...tokensOf(page, "codespan").map(({ text }) => text),
  ]);

test("every link in the manual leads to a file and a heading", () => {
  const links = [...writtenPages, ...generatedPages]
    .flatMap((page) => tokensOf(page, "link", "image").map(({ href }) => [page, href]))
    .filter(([, href]) => !/^\w+:/.test(href));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(([page, href]) => !leadsSomewhere(page, href))).toEqual([]);
});

test("the README and the spec's front page lead to every page", () => {
  const linked = ["README.md", "spec/README.md"].flatMap((page) =>
    tokensOf(page, "link").map(({ href }) => join(dirname(page), href.split("#")[0])),
  );
  expect(writtenPages.filter((page) => !linked.includes(page))).toEqual(["README.md"]);
});

test("every npm script that the manual names exists", () => {
  const { scripts } = JSON.parse(readFileSync(join(repository, "package.json"), "utf8"));
  const named = mentions().flatMap((text) => text.match(/^npm run ([\w:]+)/)?.[1] ?? []);
  expect(named).toContain("bench");
  // The tutorial on gates has its reader write this one.
  expect(named.filter((name) => !scripts[name] && name !== "prepublishOnly")).toEqual([]);
});

test("every command and option that the manual names exists", async () => {
  const optionsByCommand = new Map();
  for (const text of mentions()) {
    const [, command, rest] = text.match(/^(?:npx )?rolecall ((?:test )?[a-z]+)(.*?)(?: -- .*)?$/) ?? [];
    if (command)
      optionsByCommand.set(command, [
        ...(optionsByCommand.get(command) ?? []),
        ...(rest.match(/--[a-z-]+/g) ?? []),
      ]);
  }
  expect(optionsByCommand.get("test host")).toContain("--baseline");
  for (const [command, options] of optionsByCommand) {
    const { stdout } = await rolecall([...command.split(" "), "--help"]);
    expect(stdout).toContain(`Usage: rolecall ${command}`);
    expect(stdout.match(/--[a-z-]+/g), command).toEqual(expect.arrayContaining(options));
  }
});
