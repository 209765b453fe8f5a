import { rmSync } from "node:fs";
import { join } from "node:path";
import { CannotRunError } from "../errors.ts";
import type { Places } from "../files/paths.ts";
import type { PiSetup } from "../pi/pi-setup.ts";
import { TargetFailure } from "../pi/target.ts";
import { copyFile } from "./host-files.ts";
import { type Configured, readConfigured } from "./user-settings.ts";

/** Asks a Pi with no packages what the settings in these folders would load. */
export async function configuredIn(
  setup: PiSetup,
  folders: Places,
  trustProject: boolean | undefined,
): Promise<Configured> {
  const trust = join(setup.scratch.agentDir, "trust.json");
  rmSync(trust, { force: true });
  copyFile(join(folders.agentDir, "trust.json"), trust, setup.scratch);
  setup.setPackages([]);
  const bare = setup.spawn();
  try {
    return await readConfigured(await bare.ready(), folders, trustProject);
  } catch (error) {
    throw error instanceof TargetFailure ? new CannotRunError(error.message) : error;
  } finally {
    await bare.process.stop();
  }
}
