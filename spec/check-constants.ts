export const settingsFileName = "rolecall.config.json";

/** The host of a pack that answers the discovery event and names no peer. */
export const fallbackHost = "pi-herdr-agents";

/** Package names that several unrelated hosts have. */
export const sharedHostNames = ["pi-subagents"];

/** Past one of these, a role file is refused unread. */
export const roleLimits = {
  fileBytes: 4 * 1024 * 1024,
  frontmatterLength: 128 * 1024,
  keys: 256,
  nesting: 64,
};

/** Where packs keep their roles when neither the manifest nor the extension shows it. */
export const usualRoleFolders = ["roles", "agents"];

/** What `--kind` takes, in the order in which each is offered a path. `role` takes every file, so it is last. */
export const kindNames = ["pack", "events", "state", "request", "pi-settings", "config", "role"] as const;

/** Learns the host that the user has installed. */
export const learnCommand = "rolecall learn";

/** The cheapest run that saves how the host in a folder reads a role. */
export const learningCommand = "rolecall test host DIR --filter host-loads --draft host.yaml";

export const ownPackageName = "pi-rolecall";
