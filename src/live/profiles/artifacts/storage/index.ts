import { dirname, join } from "node:path";
import type { DiskCall } from "../../../../../spec/generated/operations.ts";
import { artifactFiles } from "../../../../../spec/profiles/artifacts/protocol.ts";
import { isObject } from "../../../../base/json.ts";
import { NotObservable } from "../../../../rig/target.ts";
import type { Area } from "../../case-run.ts";
import { judgeWording } from "../../judge-wording.ts";
import { allOf, failsWith } from "../../judgement.ts";
import type { Seen } from "../../seen.ts";
import { fileIn } from "../../seen-file.ts";
import { placeOf, withPids } from "../places.ts";
import { logOf, SeenCast, Subagents } from "../subagents.ts";
import { canSyncFolders, powerCutProblems } from "./power-cut.ts";

const wordsOf = {
  reading: (seen: Seen): string => seen.latest("readArtifact").text,
  outputError(seen: Seen): string {
    const subagents = new SeenCast(seen);
    const error = subagents.writtenRows(subagents.get()).findLast((row) => row?.outputError)?.outputError;
    return isObject(error) ? String(error.message ?? "") : "";
  },
  problem(seen: Seen): string {
    const { problems } = seen.since().need("subagents", {});
    return problems.map(({ message }) => message).join("\n");
  },
};

function leftOpen(calls: DiskCall[]): string[] {
  const count = (call: string, path: string): number =>
    calls.filter((each) => each.call === call && each.path === path).length;
  const paths = [...new Set(calls.map(({ path }) => path))];
  return paths.filter((path) => count("open", path) > count("close", path));
}

export const storageArea = {
  steps: {
    async watchDisk(run, { failing, readsAtMost, rival }) {
      if (failing?.call === "sync-folder" && !canSyncFolders)
        throw new NotObservable("No folder is ever synced on Windows.");
      const subagents = await run.state(Subagents).open();
      const place = (path: string): string =>
        placeOf(subagents.places, subagents.get().folder, withPids(path));
      await run.perform("watchDisk", {
        readsAtMost,
        failing: failing && { ...failing, path: failing.path && place(failing.path) },
        rival: rival && { ...withPids(rival), path: place(rival.path), atCallOn: place(rival.atCallOn) },
      });
    },
  },
  observers: { diskCalls: (run) => run.perform("diskCalls", {}) },
  judges: {
    disk(seen, { survivesPowerCut = [], allClosed, logBytesReadAtMost = Infinity }) {
      const subagents = new SeenCast(seen);
      const { calls } = seen.since().need("diskCalls", {});
      const log = logOf(subagents.get());
      const logBytes = calls
        .filter(({ path }) => path === log)
        .reduce((sum, { bytes = 0 }) => sum + bytes, 0);
      const durable = survivesPowerCut.map((path) => placeOf(subagents.places, subagents.get().folder, path));
      return failsWith([
        ...powerCutProblems(calls, durable),
        ...(allClosed ? leftOpen(calls).map((path) => `${path} is left open.`) : []),
        ...(logBytes > logBytesReadAtMost
          ? [`${logBytes} bytes of the log were read, over ${logBytesReadAtMost}.`]
          : []),
      ]);
    },
    onDisk(seen, files) {
      const subagents = new SeenCast(seen);
      const problems = files.flatMap(({ absent = false, keys = [], ...file }) => {
        const place = placeOf(subagents.places, subagents.get().folder, file.path);
        const { path, isThere, part = [] } = fileIn(seen, place, absent ? "stays" : "keys");
        if (absent) return isThere ? [`${path} is still there.`] : [];
        if (!isThere) return [`${path} is missing.`];
        return keys.filter((key) => !part.includes(key)).map((key) => `${path} has no "${key}".`);
      });
      return failsWith(problems);
    },
    noLitter(seen) {
      const subagents = new SeenCast(seen);
      const { folder } = subagents.get();
      const litter = [folder, join(folder, artifactFiles.snapshots), dirname(subagents.places.stateFile)]
        .flatMap((each) => fileIn(seen, each, "names").part?.map((name) => join(each, name)) ?? [])
        .filter((path) => /\.(tmp|lock|recovery)$/.test(path) && fileIn(seen, path, "stays").isThere);
      return failsWith(litter.map((path) => `${path} is left behind.`));
    },
    explained: (seen, expected) =>
      allOf(
        Object.entries(new SeenCast(seen).expand(expected)).map(([source, patterns]) =>
          judgeWording(seen, `The ${source}`, wordsOf[source as keyof typeof wordsOf](seen), patterns),
        ),
      ),
  },
} satisfies Area;
