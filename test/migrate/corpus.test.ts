import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { namedHost } from "../../src/base/descriptions/named-host.ts";
import { openPackage } from "../../src/base/installed/pi-package.ts";
import { convert, listRoles } from "../../src/index.ts";
import { openLiveTarget } from "../../src/live/runner/live-target.ts";
import { findPi } from "../../src/rig/find-pi.ts";
import { repository } from "../support/cli.ts";
import { herdrCheckout, piPath, realHosts } from "../support/real-packages.ts";

const corpus = join(repository, "../shared/roles/public");

const sources = {
  "claude-code": "claude-code",
  "pi:herdr": "pi-herdr-agents@1.3",
  "pi:nicobailon": "pi-subagents",
  "pi:tintinweb": "@tintinweb/pi-subagents",
  "pi:example": "pi-example",
};

const piNames = {
  read: "read",
  bash: "bash",
  edit: "edit",
  multiedit: "edit",
  write: "write",
  grep: "grep",
  glob: "find",
  find: "find",
  ls: "ls",
};

/** Which of Pi's own tools the file grants, by a reading that shares no code with the converter. Null for all. */
function intendedTools(text) {
  const [, block] = text.replaceAll("\r", "").split(/^---.*$/m);
  const namesUnder = (key) => new RegExp(`^${key}:(.*(\\n\\s+-.*)*)`, "m").exec(block)?.[1].toLowerCase();
  const toolsIn = (list = "") => (list.match(/[\w:-]+/g) ?? []).flatMap((word) => piNames[word] ?? []);
  const allowed = namesUnder("(?:tools|allowedTools)");
  const hasWildcard = /^[\s"]*\*/.test(allowed ?? "");
  if (allowed === undefined) return null;
  const denied = toolsIn(namesUnder("disallowed_tools"));
  return new Set(
    (hasWildcard ? Object.values(piNames) : toolsIn(allowed)).filter((tool) => !denied.includes(tool)),
  );
}

test.for(["pi-subagents", "pi-herdr-agents"])(
  "public roles are converted for %s, and the real host lists each with the intended tools",
  async (to, context) => {
    context.skip(!existsSync(corpus), "the public role files are not beside this checkout");
    const real = to === "pi-subagents" ? to : `${to}@1.3.0`;
    const target = await openLiveTarget(
      namedHost(real),
      openPackage(realHosts()[to] ?? herdrCheckout(context)),
      {
        pi: findPi(piPath()),
        timeoutMs: 60_000,
        keepScratch: false,
      },
    );
    onTestFinished(() => target.close());
    const rows = readFileSync(join(corpus, "SOURCES.tsv"), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split("\t"));
    const refusals = [];
    let total = 0;
    for (const [folder, , , , dialect] of rows) {
      const from = sources[dialect.split(" ")[0]];
      if (!from) continue;
      await target.beginCase();
      const { cwd, agentDir, home } = target.scratch;
      const { files } = await convert({
        paths: [folder],
        from,
        to,
        out: join(agentDir, "agents"),
        cwd: corpus,
      });
      expect(files).toHaveLength(
        readdirSync(join(corpus, folder)).filter((name) => name.endsWith(".md")).length,
      );
      total += files.length;
      const { roles } = await target.perform("list", { packs: [], refresh: true });
      const newest = await listRoles({ host: to, cwd, agentDir, home });
      expect(newest.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      for (const { file, name, tools, reason } of files) {
        if (reason) {
          refusals.push(`${file}: ${reason}`);
          continue;
        }
        const listed = roles.find((role) => role.name === name);
        expect(listed, file).toMatchObject({ source: "user", tools });
        const own = listed.tools && new Set(listed.tools.filter((tool) => piNames[tool]));
        expect(own, file).toEqual(intendedTools(readFileSync(join(corpus, file), "utf8")));
      }
    }
    console.log(`${to}: ${total - refusals.length} of ${total} converted. Refused:\n${refusals.join("\n")}`);
    // Even files whose limits the target cannot express count against it here.
    expect(1 - refusals.length / total).toBeGreaterThan(0.9);
    expect(total).toBeGreaterThan(180);
  },
);
