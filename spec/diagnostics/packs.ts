import { discoveryApiVersion, discoveryChannel } from "../profiles/role-packs/protocol.ts";
import { cleanText, type ExampleFiles, type Explanation, herdr } from "./explanation.ts";

const extension = `import { fileURLToPath } from "node:url";

export default function (pi) {
  const off = pi.events.on("${discoveryChannel}", (request) => {
    if (request.apiVersion === ${discoveryApiVersion}) request.register(fileURLToPath(new URL("roles", import.meta.url)));
  });
  pi.on("session_shutdown", off);
}
`;

/** A sound pack, with these keys of its manifest replaced. */
export function pack(
  changes: object = {},
  roles: ExampleFiles = { "roles/scout.md": cleanText },
): ExampleFiles {
  const manifest = {
    name: "my-roles",
    version: "1.0.0",
    keywords: ["pi-package"],
    pi: { extensions: ["./extension.js"] },
    peerDependencies: { "pi-herdr-agents": ">=3.0.0" },
    ...changes,
  };
  return { "package.json": `${JSON.stringify(manifest, null, 2)}\n`, "extension.js": extension, ...roles };
}

const owl = { "roles/owl.md": cleanText.replace("scout", "owl") };
const forPiSubagents = {
  pi: { extensions: [], subagents: { agents: ["roles"] } },
  peerDependencies: undefined,
};

const gated = pack({ scripts: { prepublishOnly: "rolecall check" } });

const showing = (call: string): ExampleFiles => ({ ...owl, "prompts/look.md": `Call subagent(${call}).\n` });
const copyingTo = (folder: string): ExampleFiles => ({
  ...owl,
  "extension.js": `export default () => cpSync(new URL("roles", import.meta.url), ${folder}, { recursive: true });\n`,
});

export const packCodes = {
  "manifest-invalid": {
    severity: "error",
    summary: "package.json is not valid JSON, or a key has the wrong type.",
    reason: "npm and Pi read it as strict JSON, and hosts take the pack's name and version from it.",
    command: "check",
    bad: pack({ pi: { extensions: "./extension.js" } }),
    good: pack(),
  },
  "manifest-path-missing": {
    severity: "error",
    summary: "The manifest names a path that does not exist.",
    reason:
      "Pi and the hosts skip it without a message, so the pack installs and gives nothing. A path with backslashes or in another letter case counts too, as Linux will not find it. So does a file or a pattern in place of a folder of roles.",
    command: "check",
    bad: pack({ pi: { extensions: ["./extension.js"], skills: ["./skills"] } }),
    good: pack(),
  },
  "manifest-path-outside": {
    severity: "error",
    summary: "The manifest names an absolute path, or one that leaves the package.",
    reason: "It works in the author's checkout, and leads nowhere once the pack is installed.",
    command: "check",
    bad: pack({ pi: { extensions: ["./extension.js"], skills: ["../skills"] } }),
    good: pack(),
  },
  "manifest-stops-pi": {
    severity: "error",
    summary: "The manifest gives Pi nothing to load.",
    reason:
      "Pi 1.10 does not start with a local package that declares only role folders. An empty `pi.extensions` list cures it.",
    command: "check",
    bad: pack({ pi: { subagents: { agents: ["roles"] } }, peerDependencies: undefined }, owl),
    good: pack(forPiSubagents, owl),
  },
  "manifest-keyword": {
    severity: "info",
    summary: "The keyword `pi-package` is missing.",
    reason: "Pi's gallery lists only packages that have it.",
    command: "check",
    bad: pack({ keywords: [] }),
    good: pack(),
  },
  "gate-skipped": {
    severity: "warning",
    summary: "A script runs rolecall before publishing, and npm is set to run no scripts.",
    reason:
      "With `ignore-scripts` in the project's `.npmrc` or in yours, `npm publish` skips `prepublishOnly` without a word, so a release that would fail goes out.",
    command: "check",
    bad: { ...gated, ".npmrc": "ignore-scripts=true\n" },
    good: gated,
  },
  "host-peer": {
    severity: "warning",
    summary: "The host is not a peer dependency with a valid range.",
    reason:
      "The peer range is the only place that says which releases the roles are for. A host under `dependencies` installs a second copy of it.",
    command: "check",
    bad: pack({ peerDependencies: {} }),
    good: pack(),
  },
  "pack-without-roles": {
    severity: "error",
    summary: "The pack gives this host no roles.",
    reason:
      "No role file was found, or the pack does not offer its roles in the way that this host asks for them.",
    command: herdr,
    bad: pack({}, {}),
    good: pack(),
  },
  "role-shadowed": {
    severity: "info",
    summary: "A role of the pack has the name of the host's own, or of another pack's.",
    reason:
      "The host offers at most one of them, and says nothing. Packs are compared where one run checks several.",
    command: "check",
    bad: pack(forPiSubagents),
    good: pack(forPiSubagents, owl),
  },
  "call-refused": {
    severity: "warning",
    summary: "A skill, prompt or role of the pack shows a call that the host refuses.",
    reason:
      "The parent's model copies such a call. It is held to the launch tool of the host's newest described release.",
    command: "check",
    bad: pack(forPiSubagents, showing('{ tasks: [{ agent: "owl", task: "Look" }] }')),
    good: pack(forPiSubagents, showing('{ agent: "owl", task: "Look" }')),
  },
  "fixed-agent-folder": {
    severity: "warning",
    summary: "The pack copies its roles to a fixed ~/.pi/agent.",
    reason:
      "Where the user has set `PI_CODING_AGENT_DIR`, no host looks there, and the roles are never listed.",
    command: "check --host pi-example",
    bad: pack({ peerDependencies: undefined }, copyingTo('join(homedir(), ".pi", "agent", "agents")')),
    good: pack({ peerDependencies: undefined }, copyingTo('join(getAgentDir(), "agents")')),
  },
  "file-not-published": {
    severity: "error",
    summary: "npm would leave out a file that the pack needs.",
    reason:
      "The pack works from its checkout and is empty once installed. `files`, .npmignore or .gitignore excludes the file. It is a warning where npm 12 and its earlier releases read `files` differently, except in a gate, which is judged by the npm that runs it.",
    command: "check",
    bad: pack({ files: ["extension.js"] }),
    good: pack({ files: ["extension.js", "roles"] }),
  },
} satisfies Record<string, Explanation>;
