import { execFileSync, spawnSync } from "node:child_process";
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const bin = fileURLToPath(new URL("../../dist/rolecall.js", import.meta.url));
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
  const ms = performance.now() - start;
  closeSync(descriptor);
  const stdout = readFileSync(output, "utf8");
  if (!proof.test(stdout))
    throw new Error(`node ${args.join(" ")} printed no ${proof}:\n${stdout.slice(-500)}${stderr}`);
  return { ms, stderr };
}

/** The median time of each command, taking turns, after one round to warm the caches. */
function interleaved(commands, rounds) {
  const samples = Array.from({ length: rounds + 1 }, () =>
    commands.map((command) => timed(command).ms),
  ).slice(1);
  return commands.map(
    (_, index) => samples.map((round) => round[index]).sort((left, right) => left - right)[rounds >> 1],
  );
}

export default async function measure() {
  if (!existsSync(cclint)) {
    execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], {
      cwd: peerFolder,
      stdio: ["ignore", 2, 2],
      shell: process.platform === "win32",
    });
  }
  const root = mkdtempSync(join(tmpdir(), "rolecall-bench-"));
  try {
    const env = { ...process.env, HOME: root, PI_CODING_AGENT_DIR: root, NO_COLOR: "1" };
    const [one, thousand, tenThousand] = [1, 1000, 10_000].map((count) => project(root, count));
    const check = (cwd, count, host) => ({
      args: [bin, "check", count === 1 ? ".claude/agents/role-0.md" : ".claude/agents", "--host", host],
      cwd,
      env,
      proof: new RegExp(`^${count} files? checked: 0 errors, ${count === 1 ? 0 : "[1-9]\\d*"} warnings`, "m"),
    });
    const peer = {
      args: [cclint, "--root", thousand, "agents"],
      cwd: thousand,
      env,
      proof: /role-999\.md/,
    };
    const [floor, lineOne, yamlOne] = interleaved(
      [{ args: ["-e", "0"], env, proof: /^$/ }, check(one, 1, lineHost), check(one, 1, yamlHost)],
      31,
    );
    const large = [lineHost, yamlHost].map((host) => check(tenThousand, 10_000, host));
    const [peerMs, lineMany, yamlMany, lineMost, yamlMost] = interleaved(
      [peer, check(thousand, 1000, lineHost), check(thousand, 1000, yamlHost), ...large],
      5,
    );

    const reporter = join(root, "peak.mjs");
    writeFileSync(
      reporter,
      'process.on("exit", () => process.stderr.write(String(process.resourceUsage().maxRSS)));',
    );
    const peakOf = (command) =>
      (Number(
        timed({ ...command, args: ["--import", pathToFileURL(reporter).href, ...command.args] }).stderr,
      ) *
        1024) /
      1e6;
    const peak = Math.max(...large.map(peakOf));

    const row = (name, ms, against, target) => ({
      name,
      ratio: ms / against,
      target,
      detail: `${ms.toFixed(0)} ms against ${against.toFixed(0)} ms`,
    });
    return [
      row(`check, 1 file, ${lineHost} / node -e 0`, lineOne, floor, 1.8),
      row("check, 1 file, YAML dialect / node -e 0", yamlOne, floor, 1.8),
      row(`check, 1,000 files, ${lineHost} / cclint`, lineMany, peerMs, 0.75),
      row("check, 1,000 files, YAML dialect / cclint", yamlMany, peerMs, 0.9),
      row(`check, 10,000 files / 1,000, ${lineHost}`, lineMost, lineMany, 10),
      row("check, 10,000 files / 1,000, YAML dialect", yamlMost, yamlMany, 10),
      {
        name: `check, 10,000 files, peak memory / ${megabytesAllowed} MB`,
        ratio: peak / megabytesAllowed,
        target: 1,
        detail: `${peak.toFixed(0)} MB`,
      },
    ];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
