import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { GivenPack } from "../../../../spec/generated/case-file.ts";
import type { PackListener } from "../../../../spec/generated/operations.ts";
import { discoveryApiVersion, discoveryChannel } from "../../../../spec/profiles/role-packs/protocol.ts";
import { mapStrings } from "../../../base/json.ts";
import type { CaseRun } from "../case-run.ts";
import { withFault } from "../role-file.ts";

const extension = `import { fileURLToPath } from "node:url";
export default function (pi) {
  const roles = fileURLToPath(new URL("./roles", import.meta.url));
  const answer = (request) => request.apiVersion === ${discoveryApiVersion} && request.register(roles);
  pi.on("session_shutdown", pi.events.on("${discoveryChannel}", answer));
}
`;

/** The packs of one case. */
export class Packs {
  private readonly run: CaseRun;
  private readonly written = new Set<string>();
  private readonly answering = new Map<string, PackListener>();

  constructor(run: CaseRun) {
    this.run = run;
  }

  has(name: string): boolean {
    return this.written.has(name);
  }

  listeners(): PackListener[] {
    return [...this.answering.values()];
  }

  add(given: GivenPack): void {
    const {
      name,
      manifest,
      register = ["{pack}/roles"],
      listener = "plain",
      installed,
      skills = [],
    } = withFault(given);
    const { scratch } = this.run.target;
    const folder = join(scratch.packs, name);
    const pi = installed && { pi: { extensions: ["./extension.mjs"], skills: ["./skills"] } };
    this.written.add(name);
    mkdirSync(join(folder, "roles"), { recursive: true });
    this.run.write(
      join(folder, "package.json"),
      manifest ?? JSON.stringify({ name, version: "1.2.3", ...pi }),
    );
    for (const skill of skills) {
      this.run.write(
        join(folder, "skills", skill, "SKILL.md"),
        `---\nname: ${skill}\ndescription: A skill of ${name}\n---\nFollow it.\n`,
      );
    }
    if (installed) {
      this.run.write(join(folder, "extension.mjs"), extension);
      this.run.target.install?.(folder, installed);
    } else {
      const values = mapStrings(register, (text) => text.replace("{pack}", () => folder));
      this.answering.set(name, { name, register: values, listener });
      this.run.show(`the ${listener} listener of ${name} registers`, JSON.stringify(register));
    }
  }

  remove(name: string): void {
    this.answering.delete(name);
    this.run.show(`${name} then`, "(stops answering)");
  }
}
