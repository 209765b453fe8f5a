/** The channel on `pi.events` where a host asks packs for their roles. */
export const discoveryChannel = "pi-herdr-subagents:roles:discover:v1";

export const discoveryApiVersion = 1;
