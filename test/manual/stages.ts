// The folders in which each page's commands run: what a reader of that page would have.
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { lines, row } from "../artifacts/support.ts";
import { result, savedReport } from "../report/saved-reports.ts";
import { bin, folderWith, repository } from "../support/cli.ts";
import { fixture, modelPack } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";

const referenceHost = (name) => join(repository, "dist/reference/hosts", name);
const role = (name, ...keys) =>
  `---\nname: ${name}\ndescription: Reads logs\n${keys.join("\n")}\n---\nRead.\n`;
const strictRole = role("reader", "modelClass: fast", "tools: [read]", "extensions: []", "skills: []");
const request = { role: "scout", name: "Look", task: "Look around" };
const log = lines(row("turn_started", "e1", "t1", { status: "running" }));
const report = savedReport(
  "my-host",
  [result("catalog/valid-roles-listed/user-role"), result("catalog/bom/user-role")],
  {
    verdict: "conformant",
  },
);

const host = { copies: { ".": referenceHost("role-packs") } };
const starter = join(repository, "conformance/starters/rolecall-adapter.mjs");

/** `files` and `copies` are relative to the working folder. `failing` lists the commands that are meant to exit with 1. */
const stages = {
  "docs/hosts.md": host,
  "docs/adapters.md": host,
  "spec/revisions.md": host,
  "docs/reference-hosts.md": {},
  "docs/suite.md": { copies: { ...host.copies, "rolecall-adapter.mjs": starter } },
  "docs/gating.md": { ...host, files: { "released.json": report, "reports/my-host.json": report } },
  "docs/check.md": {
    files: Object.fromEntries(
      [".pi/agents", "roles", "team/a"].map((folder) => [
        `${folder}/reader.md`,
        role("reader", "tools: read"),
      ]),
    ),
  },
  "docs/roles.md": {
    copies: { "../my-roles": modelPack },
    files: { "../app/.pi/agents/reader.md": role("reader", "tools: read") },
  },
  "docs/compat.md": {
    copies: {
      "some-host": referenceHost("role-packs"),
      "some-roles": modelPack,
      "../pi-herdr-agents": fixture("herdr-host"),
    },
    files: { "../.pi/agent/settings.json": { packages: [referenceHost("role-packs")] } },
  },
  "docs/direct-tasks.md": {
    copies: { "my-host": referenceHost("direct") },
    files: {
      "../.pi/agent/config/pi-subagent/reader.md": strictRole,
      "../.pi/agent/herdr-agents/config.json": { status: { enabled: true } },
      "saved-request.json": { mode: "direct", ...request, access: "read" },
      "config.json": { maxSubagents: 3 },
    },
  },
  "docs/artifacts.md": {
    copies: {
      "my-host": referenceHost("artifacts"),
      "my-adapter.mjs": join(repository, "dist/reference/adapter.js"),
    },
    files: {
      "path/to/events.ndjson": log,
      "path/to/artifacts/0123456789abcdef/events.ndjson": log,
      "../.pi/agent/sessions/subagentura/app/artifacts/0123456789abcdef/events.ndjson": log,
      ".pi/subagentura-state.json": { schemaVersion: 2, parent: "parent", states: {} },
      "saved.log": log,
    },
  },
  "docs/upgrading.md": {
    files: {
      "../.pi/agent/config/pi-subagent/reader.md": strictRole,
      ".claude/agents/reader.md": role("reader", "tools: Read, Grep"),
      "prompts/look.json": { mode: "direct", ...request },
    },
    failing: ["rolecall migrate ."],
  },
};

export function setStage(page) {
  const { files = {}, copies = {}, failing = [] } = stages[page] ?? {};
  const inProject = Object.entries(files).map(([path, content]) => [join("project", path), content]);
  const home = folderWith(Object.fromEntries(inProject));
  const cwd = join(home, "project");
  const programs = join(home, "bin");
  for (const folder of [cwd, programs]) mkdirSync(folder, { recursive: true });
  for (const [path, source] of Object.entries(copies)) cpSync(source, join(cwd, path), { recursive: true });
  symlinkSync(bin, join(programs, "rolecall"));
  symlinkSync(piPath(), join(programs, "pi"));
  const PATH = [programs, dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = {
    PATH,
    HOME: home,
    PI_CODING_AGENT_DIR: join(home, ".pi/agent"),
    PI_OFFLINE: "1",
    NO_COLOR: "1",
  };
  return { cwd, env, failing };
}
