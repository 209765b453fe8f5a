import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startEditor } from "../editors/client.ts";
import { withFolder } from "./measure.ts";

const roleCount = 1000;
const changeCount = 600;
const budgetMs = 20;

const body = "Read the code that the task names, and report what you find with file and line.\n".repeat(13);
const role = (name, tools) =>
  `---\nname: ${name}\ndescription: Reviews one area\n${tools}\nthinking: low\n---\n${body}`;

/** In turn: a clean role, one with a repairable fault, and one that takes another file's name. */
const versions = [
  [role("role-0", "tools: read, grep"), undefined],
  [role("role-0", "tools: [read, grep]"), "list-form"],
  [role("role-500", "tools: read, grep"), "duplicate-name"],
];

async function measure(project, hosts) {
  mkdirSync(join(project, ".pi/agents"), { recursive: true });
  writeFileSync(join(project, "rolecall.config.json"), JSON.stringify({ hosts }));
  for (let index = 0; index < roleCount; index++)
    writeFileSync(join(project, `.pi/agents/role-${index}.md`), role(`role-${index}`, "tools: read, grep"));
  const editor = await startEditor(project);
  const opened = performance.now();
  const file = editor.open(".pi/agents/role-0.md", versions[0][0]);
  await file.diagnostics();
  const firstMs = performance.now() - opened;
  const times = [];
  for (let round = 1; round <= changeCount; round++) {
    const [text, code] = versions[round % versions.length];
    const start = performance.now();
    file.change({ text });
    const codes = (await file.diagnostics()).map((diagnostic) => diagnostic.code);
    times.push(performance.now() - start);
    if (code ? !codes.includes(code) : codes.length > 0) throw new Error(`Expected ${code}, got ${codes}.`);
  }
  await editor.stop();
  times.sort((left, right) => left - right);
  const at = (share) => times[Math.ceil(times.length * share) - 1];
  return {
    name: `lsp: change to diagnostics among ${roleCount} roles on ${hosts.join(" and ")}, 95th percentile over ${budgetMs} ms`,
    ratio: at(0.95) / budgetMs,
    target: 1,
    detail: `${at(0.95).toFixed(1)} ms; median ${at(0.5).toFixed(1)} ms; first open ${Math.round(firstMs)} ms`,
  };
}

export default async function lsp() {
  return [
    await withFolder((project) => measure(project, ["pi-herdr-agents"])),
    await withFolder((project) => measure(project, ["pi-herdr-agents", "pi-subagents"])),
  ];
}
