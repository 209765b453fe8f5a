import { v1 } from "./profiles/artifacts/protocol.ts";

/** The upgrades that `rolecall migrate` makes, each named for the contract that it arrives at. */
export const upgrades = {
  direct: { host: "@henryqw/pi-subagent", from: "26.2.2", to: "27.0.0" },
  rolePacks: { host: "pi-herdr-agents", from: "1.3.0", to: "latest" },
  artifacts: { host: "pi-subagentura", from: v1.lastRelease, to: v1.removedIn },
};

/** The pack that took over roles which the host used to bundle. */
export const successorPack = {
  name: "pi-herdr-roles",
  roles: ["adversarial-reviewer", "planner", "reviewer", "scout", "visual-tester", "worker"],
};

/** Added to a file's name, with a number from the second on. No host reads such a file. */
export const backupSuffix = ".before-migrate";

/** Below an agent folder or a project's `.pi`: where Pi installs packages, which are not the user's to edit. */
export const installFolders = { npm: "npm", git: "git" };
