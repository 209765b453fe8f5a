import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { check, listRoles } from "../../src/index.ts";
import { folderWith, repository } from "../support/cli.ts";
import { herdrCheckout, realHosts } from "../support/real-packages.ts";

const corpus = join(repository, "../shared/roles");

test.for(["pi-herdr-agents@1.3.0", "pi-subagents@0.88.1"])(
  "roles agrees with what real %s made of each observed file",
  async (host, context) => {
    context.skip(!existsSync(corpus), "the observed role files are not beside this checkout");
    const rows = readFileSync(join(corpus, "observed.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const empty = folderWith();
    expect(rows).toHaveLength(287);
    for (const row of rows) {
      const agentDir = folderWith({ [`agents/${basename(row.file)}`]: readFileSync(join(corpus, row.file)) });
      const { roles, diagnostics } = await listRoles({ host, agentDir, cwd: empty, home: empty });
      const role = roles.find(({ source }) => source === "user");
      const seen = role && Object.fromEntries(Object.keys(row[host] ?? role).map((key) => [key, role[key]]));
      expect(seen ?? null, row.file).toEqual(row[host]);
      if (!role) expect(diagnostics, `${row.file} needs a reason`).not.toEqual([]);
    }
  },
);

test.for(["pi-subagents", "pi-example", "pi-herdr-agents@1.3.0"])(
  "the roles that %s ships give no error on it",
  async (host, context) => {
    const folder = join(realHosts()[host] ?? herdrCheckout(context), "agents");
    const { diagnostics, summary } = await check({ paths: [folder], hosts: [host], cwd: folderWith() });
    expect(summary.files).toBe(readdirSync(folder).length);
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  },
);
