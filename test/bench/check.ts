import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { bin, interleaved, ratioRow, withFolder } from "./measure.ts";

const peerFolder = fileURLToPath(new URL("cclint", import.meta.url));
const cclint = join(peerFolder, "node_modules/@carlrannaberg/cclint/bin/cclint.js");
const lineHost = "pi-herdr-agents";
const yamlHost = "@tintinweb/pi-subagents";
const megabytesAllowed = 250;

/** A project of 1.1 KB roles where both tools find them. Every tenth has a model that is not text. */
function project(root, count) {
  const folder = join(root, `${count}`, ".claude", "agents");
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < count; index++) {
    const lines = [
      `name: role-${index}`,
      `description: Reviews the changes in area ${index} and reports what a maintainer should know`,
      "tools: read, grep, find, ls",
      `model: ${index % 10 === 9 ? "[sonnet, opus]\nthinking: hihg" : "sonnet\nthinking: high"}`,
      "skills: review, search",
    ];
    const body = "Read the change, then say what is wrong with it and how to mend it.\n".repeat(13);
    writeFileSync(join(folder, `role-${index}.md`), `---\n${lines.join("\n")}\n---\n${body}`);
  }
  return join(root, `${count}`);
}

/** Runs Node once, and makes sure from its output that the work was done. */
function timed({ args, cwd, env, proof }) {
  // cclint exits before a pipe has drained, so output goes to a file.
  const output = join(env.HOME, "output.txt");
  const descriptor = openSync(output, "w");
  const start = performance.now();
  const { stderr } = spawnSync(process.execPath, args, {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", descriptor, "pipe"],
  });
  const ownMs = performance.now() - start;
  closeSync(descriptor);
  const stdout = readFileSync(output, "utf8");
  if (!proof.test(stdout))
    throw new Error(`node ${args.join(" ")} printed no ${proof}:\n${stdout.slice(-500)}${stderr}`);
  return { ownMs, stderr };
}

function medians(commands, rounds) {
  const tasks = Object.entries(commands).map(([name, command]) => [name, () => timed(command)]);
  return interleaved(Object.fromEntries(tasks), rounds);
}

function peakMegabytes(command) {
  const reporter = join(command.env.HOME, "peak.mjs");
  writeFileSync(
    reporter,
    'process.on("exit", () => process.stderr.write(String(process.resourceUsage().maxRSS)));',
  );
  const { stderr } = timed({ ...command, args: ["--import", pathToFileURL(reporter).href, ...command.args] });
  return (Number(stderr) * 1024) / 1e6;
}

async function rowsIn(root) {
  const env = { ...process.env, HOME: root, PI_CODING_AGENT_DIR: root, NO_COLOR: "1" };
  for (const name of ["review", "search"]) {
    mkdirSync(join(root, "skills", name), { recursive: true });
    writeFileSync(
      join(root, "skills", name, "SKILL.md"),
      `---\nname: ${name}\ndescription: Helps\n---\nHelp.\n`,
    );
  }
  const [one, thousand, tenThousand] = [1, 1000, 10_000].map((count) => project(root, count));
  const check = (cwd, count, host) => ({
    args: [bin, "check", count === 1 ? ".claude/agents/role-0.md" : ".claude/agents", "--host", host],
    cwd,
    env,
    proof: new RegExp(`^${count} files? checked: 0 errors, ${count === 1 ? 0 : "[1-9]\\d*"} warnings`, "m"),
  });
  // cclint names each file for which it has a warning, and it has some for every one of these.
  const peer = (cwd, count) => ({
    args: [cclint, "--root", cwd, "agents"],
    cwd,
    env,
    proof: {
      test: (output) => new Set(output.match(/role-\d+\.md/g)).size === count,
      toString: () => `${count} names`,
    },
  });
  const most = {
    lineMost: check(tenThousand, 10_000, lineHost),
    yamlMost: check(tenThousand, 10_000, yamlHost),
  };

  const ms = {
    ...(await medians(
      { peerOne: peer(one, 1), lineOne: check(one, 1, lineHost), yamlOne: check(one, 1, yamlHost) },
      21,
    )),
    ...(await medians(
      {
        peerMany: peer(thousand, 1000),
        lineMany: check(thousand, 1000, lineHost),
        yamlMany: check(thousand, 1000, yamlHost),
        ...most,
      },
      5,
    )),
  };
  const peak = Math.max(...Object.values(most).map(peakMegabytes));
  return [
    ratioRow(`check, 1 file, ${lineHost} / cclint`, ms.lineOne, ms.peerOne, 0.6),
    ratioRow("check, 1 file, YAML dialect / cclint", ms.yamlOne, ms.peerOne, 0.6),
    ratioRow(`check, 1,000 files, ${lineHost} / cclint`, ms.lineMany, ms.peerMany, 0.6),
    ratioRow("check, 1,000 files, YAML dialect / cclint", ms.yamlMany, ms.peerMany, 0.6),
    ratioRow(`check, 10,000 files / 1,000, ${lineHost}`, ms.lineMost, ms.lineMany, 10),
    ratioRow("check, 10,000 files / 1,000, YAML dialect", ms.yamlMost, ms.yamlMany, 10),
    {
      name: `check, 10,000 files, peak memory / ${megabytesAllowed} MB`,
      ratio: peak / megabytesAllowed,
      target: 1,
      detail: `${peak.toFixed(0)} MB`,
    },
  ];
}

export default function measure() {
  if (!existsSync(cclint)) {
    execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], {
      cwd: peerFolder,
      stdio: ["ignore", 2, 2],
      shell: process.platform === "win32",
    });
  }
  return withFolder(rowsIn);
}
