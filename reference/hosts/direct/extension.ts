import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { serveParent } from "./parent.ts";
import { serveWorker, takeWorkerNeeds } from "./worker-side.ts";

/** A worker loads this file too, when its Role needs more than Pi's flags can give. */
export default async function directHost(pi: ExtensionAPI): Promise<void> {
  const needs = takeWorkerNeeds();
  await (needs ? serveWorker(pi, needs) : serveParent(pi));
}
