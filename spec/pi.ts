export const piPackageName = "@earendil-works/pi-coding-agent";

export const oldestPi = "1.0.0";

export const oldestNodeForPi = "22.19.0";
