// For hosts that take no packs: puts the roles in the role folder of the install's scope for as long as Pi runs.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DefaultPackageManager, getAgentDir, SettingsManager } from "@earendil-works/pi-coding-agent";

/** These hosts read the pack themselves. */
const readingHosts = [];

const pack = realpathSync(fileURLToPath(new URL(".", import.meta.url)));
const { name, peerDependencies } = manifestIn(pack);
const mark = `# A copy from ${name}, which goes when Pi quits unless you change it: `;

export default function copyRoles(pi) {
  const [cwd, agentDir] = [process.cwd(), getAgentDir()];
  const installed = new DefaultPackageManager({
    cwd,
    agentDir,
    settingsManager: SettingsManager.create(cwd, agentDir),
  })
    .listConfiguredPackages()
    .filter(({ installedPath }) => installedPath);
  const hosts = installed
    .map(({ installedPath }) => manifestIn(installedPath).name)
    .filter((each) => each in peerDependencies);
  if (hosts.length > 0 && hosts.every((host) => readingHosts.includes(host))) return;

  const scopes = installed
    .filter(({ installedPath }) => realpathSync(installedPath) === pack)
    .map(({ scope }) => scope);
  const folder = join(
    scopes.includes("project") && !scopes.includes("user") ? join(cwd, ".pi") : agentDir,
    "agents",
  );
  const isNew = !existsSync(folder);
  const files = markdownIn(join(pack, "roles"));
  const copy = () => {
    mkdirSync(folder, { recursive: true });
    for (const file of files.filter((each) => !existsSync(join(folder, each)))) {
      const text = readFileSync(join(pack, "roles", file), "utf8");
      writeFileSync(
        join(folder, file),
        text.replace("\n", () => `\n${mark}${digest(text)}\n`),
      );
    }
  };

  // A Pi that was killed may have left copies of an older release.
  removeCopies(folder);
  copy();
  // Another Pi may have quit since, and taken them away.
  pi.on("tool_call", copy);
  // A host that was loaded first has already told the model which roles there are.
  pi.on("before_agent_start", ({ systemPrompt }) => ({
    systemPrompt: `${systemPrompt}\n\nYou can also delegate to these roles: ${files.map((file) => file.slice(0, -3)).join(", ")}.`,
  }));
  pi.on("session_shutdown", ({ reason }) => {
    if (reason !== "quit") return;
    removeCopies(folder);
    if (isNew && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  });
}

/** A file that the user wrote or changed is kept. */
function removeCopies(folder) {
  for (const file of markdownIn(folder).map((each) => join(folder, each))) {
    const [first, second, ...rest] = readFileSync(file, "utf8").split("\n");
    if (second === mark + digest([first, ...rest].join("\n"))) rmSync(file, { force: true });
  }
}

function markdownIn(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isFile() && entry.name.endsWith(".md")).map((entry) => entry.name);
}

function digest(text) {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

function manifestIn(folder) {
  try {
    return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  } catch {
    // Another package may be a single file.
    return {};
  }
}
