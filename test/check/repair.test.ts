import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { check, roleChecker } from "../../src/index.ts";
import { folderWith } from "../support/cli.ts";
import { roleText } from "./role-arbitrary.ts";

const [herdr, subagents, tintinweb, example, henryqw] = [
  "pi-herdr-agents@1.3.0",
  "pi-subagents",
  "@tintinweb/pi-subagents",
  "pi-example",
  "@henryqw/pi-subagent",
];
const role = (lines) => `---\nname: r\ndescription: Reads\n${lines}\n---\nBody: with [odd] # text\n---\n`;
const checkerFor = (hosts) => roleChecker("r.md", { hosts, cwd: folderWith() });

test.for([
  [
    [herdr],
    "tools:\n  - read # to look\n  # and search\n  - grep\nmodel: a/b",
    "# to look\n# and search\ntools: read, grep\nmodel: a/b",
  ],
  [[herdr], "allowed-tools: [Read, Grep]", "tools: read, grep"],
  [[herdr], " tools: read", "tools: read"],
  [[herdr], "model: >\n  a/b\n tools: read", "model: a/b\ntools: read"],
  [[herdr], "tools: read grep", "tools: read, grep"],
  [[herdr], "auto-exit: Yes", "auto-exit: true"],
  [[subagents], "tools: []", "tools:"],
  [[subagents], "disallowedTools: Bash", "excludeTools: bash"],
  [[subagents], "tools:\n- read\n- ls", "tools: read, ls"],
  [[tintinweb], "tools:", "tools: []"],
  [[tintinweb], "tools:read", "tools: read"],
  [[henryqw], "tools: read, grep", "tools: [read, grep]\nextensions: []\nskills: []"],
  [[herdr, subagents, tintinweb, example], 'tools: ["read", "ls"]', "tools: read, ls"],
])("on %j, %j becomes %j", async ([hosts, before, after]) => {
  const checker = await checkerFor(hosts);
  expect(checker.fix(role(before))).toBe(role(after));
  expect(checker.check(role(after)).diagnostics).toEqual([]);
});

test.for(["deny-tools: [bash]", "deny-tools: bash", "disallowedTools: [bash]"])(
  "mending a list never gives the tool that %s forbids",
  async (denial) => {
    const checker = await checkerFor([herdr]);
    expect(checker.fix(role(`tools: [read, bash]\n${denial}`))).toContain("tools: [read, bash]");
  },
);

test("a list for a host of lines and a host of YAML lists becomes a block", async () => {
  const checker = await checkerFor([subagents, henryqw]);
  expect(checker.fix(role("tools: read, ls"))).toContain("tools:\n  - read\n  - ls\n");
});

test.for([
  ["no tools, which the host cannot say", [herdr], role("tools: []")],
  ["a list that is cut off", [subagents], role("tools: [read, gr")],
  ["a wildcard", [herdr], role("tools: all")],
  ["a map of tools", [herdr], role("tools:\n  bash: false")],
  ["a dropped role that would come alive with every tool", [herdr], role("tools:").replaceAll("\n", "\r\n")],
  ["a dropped role whose deny list would be lost", [herdr], `\ufeff${role("disallowedTools: bash")}`],
  [
    "a description that would stop being YAML",
    [herdr],
    '---\nname: r\ndescription: "Use when: lost"\n---\nGo.\n',
  ],
  [
    "a block that would stop being YAML",
    [herdr],
    "---\nname: r\ndescription: >\n  Use when: lost\n---\nGo.\n",
  ],
  ["a key of another program", [herdr], role("mode: subagent")],
])("%s is reported and left alone", async ([, hosts, text]) => {
  const checker = await checkerFor(hosts);
  expect(checker.fix(text)).toBe(text);
  expect(checker.check(text).diagnostics.map(({ fix }) => fix)).toEqual([undefined]);
});

test("a file keeps its line ends where its host reads them", async () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  expect((await checkerFor([subagents])).fix(crlf(role("tools: [read] # few")))).toBe(
    crlf(role("# few\ntools: read")),
  );
});

test.for([
  [herdr],
  ["pi-herdr-agents"],
  [subagents],
  [tintinweb],
  [example],
  [henryqw],
  [herdr, subagents, tintinweb],
])(
  "on generated files for %s, repairs are idempotent, keep the body and never widen tools",
  async (hosts) => {
    const checker = await checkerFor(hosts);
    const bodyOf = (text) => text.replace(/\r\n?/g, "\n").split("\n---").at(-1);
    let repaired = 0;
    const property = fc.property(roleText, (template) => {
      const text = template.replaceAll("NAME", "r");
      const fixed = checker.fix(text);
      const [before, after] = [checker.check(text), checker.check(fixed)];
      expect(before.diagnostics.some(({ fix }) => fix)).toBe(fixed !== text);
      if (fixed === text) return;
      repaired++;
      expect(checker.fix(fixed)).toBe(fixed);
      if (/[\r\n]---/.test(text.slice(5)) && /^\W*---/.test(text)) expect(bodyOf(fixed)).toBe(bodyOf(text));
      for (const comment of ["# a comment", "# why", "# enough", "# the least"])
        expect(fixed.split(comment).length).toBe(text.split(comment).length);
      // Read off the text, apart from the checker's own idea of what was meant.
      const frontmatter = text
        .replace(/\r\n?/g, "\n")
        .replace(/^(\W*---.*\n[\s\S]*?)\n---[\s\S]*/, "$1")
        .replace(/metadata.*\n.*\n.*/g, "");
      const hasLimit =
        /^\s?"?(allowed-)?tools/im.test(frontmatter) && !/\*(?!all|\))|(?<!\*)\ball\b/.test(frontmatter);
      for (const [index, { loads, tools }] of after.readings.entries()) {
        const was = before.readings[index];
        if (!loads || !hasLimit || (was.loads && was.tools === null)) continue;
        expect(tools).not.toBeNull();
        // A map of tools reaches one host as this name, which is no tool.
        for (const tool of tools.filter((name) => name !== "[object Object]"))
          expect(`${frontmatter} ${was.tools}`.toLowerCase()).toContain(
            tool.toLowerCase().replace(/^\[|["\]]/g, ""),
          );
      }
    });
    fc.assert(property, {
      seed: Number(process.env.ROLECALL_SEED ?? 1),
      numRuns: Number(process.env.ROLECALL_FILES ?? 150),
      unbiased: true,
    });
    expect(repaired).toBeGreaterThan(15);
  },
);

test("--fix writes through a link, keeps the permissions and leaves nothing behind; --diff writes nothing", async () => {
  const cwd = folderWith({ "real/r.md": role("tools: [read]") });
  const [real, link] = [join(cwd, "real/r.md"), join(cwd, "r.md")];
  chmodSync(real, 0o640);
  symlinkSync(real, link);
  const options = { cwd, paths: ["r.md"], hosts: [subagents], fix: true };

  const preview = await check({ ...options, diff: true });
  expect(preview.changes).toMatchObject([
    { written: false, diff: expect.stringContaining("-tools: [read]\n+tools: read\n") },
  ]);
  expect(readFileSync(real, "utf8")).toBe(role("tools: [read]"));

  expect(await check(options)).toMatchObject({ diagnostics: [], changes: [{ file: "r.md", written: true }] });
  expect(readFileSync(real, "utf8")).toBe(role("tools: read"));
  expect([
    lstatSync(link).isSymbolicLink(),
    statSync(real).mode & 0o777,
    readdirSync(join(cwd, "real")),
  ]).toEqual([true, 0o640, ["r.md"]]);
  expect((await check(options)).changes).toEqual([]);
});
