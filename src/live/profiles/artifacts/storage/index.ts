import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { DiskCall } from "../../../../../spec/generated/operations.ts";
import { artifactFiles } from "../../../../../spec/profiles/artifacts/protocol.ts";
import { isObject, parseObject } from "../../../../base/json.ts";
import { NotApplicable } from "../../../../rig/target.ts";
import type { Area, CaseRun } from "../../case-run.ts";
import { judgeWording } from "../../judge-wording.ts";
import { allOf, failsWith } from "../../judgement.ts";
import { contentOf } from "../files.ts";
import { placeOf, withPids } from "../places.ts";
import { Subagents } from "../subagents.ts";
import { canSyncFolders, powerCutProblems } from "./power-cut.ts";

const momentMs = 5000;

const wordsOf = {
  reading: (run: CaseRun): string => run.latest("readArtifact").text,
  outputError(run: CaseRun): string {
    const rows = run.state(Subagents).get().writtenRows();
    const error = rows.findLast((row) => row?.outputError)?.outputError;
    return isObject(error) ? String(error.message ?? "") : "";
  },
  problem(run: CaseRun): string {
    const { problems } = run.state(Subagents);
    return problems.map(({ message }) => message).join("\n");
  },
};

function leftOpen(calls: DiskCall[]): string[] {
  const count = (call: string, path: string): number =>
    calls.filter((each) => each.call === call && each.path === path).length;
  const paths = [...new Set(calls.map(({ path }) => path))];
  return paths.filter((path) => count("open", path) > count("close", path));
}

/** A host in Pi goes on polling, so its lock or a temporary file may be there for a moment at any time. */
async function stays(run: CaseRun, path: string): Promise<boolean> {
  const end = Date.now() + (run.target.live ? momentMs : 0);
  while (existsSync(path) && Date.now() < end) await delay(15);
  return existsSync(path);
}

export const storageArea = {
  steps: {
    async watchDisk(run, { failing, readsAtMost, rival }) {
      if (failing?.call === "sync-folder" && !canSyncFolders)
        throw new NotApplicable("No folder is ever synced on Windows.");
      const subagents = await run.state(Subagents).open();
      const place = (path: string): string => placeOf(subagents, path);
      await run.perform("watchDisk", {
        readsAtMost,
        failing: failing && { ...failing, path: failing.path && place(failing.path) },
        rival: rival && { ...withPids(rival), path: place(rival.path), atCallOn: place(rival.atCallOn) },
      });
    },
  },
  inspections: {
    async disk(run, { survivesPowerCut = [], allClosed, logBytesReadAtMost = Infinity }) {
      const subagents = run.state(Subagents);
      const { calls } = await run.perform("diskCalls", {});
      const logBytes = calls
        .filter(({ path }) => path === subagents.get().log)
        .reduce((sum, { bytes = 0 }) => sum + bytes, 0);
      const durable = survivesPowerCut.map((path) => placeOf(subagents, path));
      return failsWith([
        ...powerCutProblems(calls, durable),
        ...(allClosed ? leftOpen(calls).map((path) => `${path} is left open.`) : []),
        ...(logBytes > logBytesReadAtMost
          ? [`${logBytes} bytes of the log were read, over ${logBytesReadAtMost}.`]
          : []),
      ]);
    },
    async onDisk(run, files) {
      const problems = files.map(async ({ absent = false, keys = [], ...file }) => {
        const path = placeOf(run.state(Subagents), file.path);
        if (absent) return (await stays(run, path)) ? [`${path} is still there.`] : [];
        if (!existsSync(path)) return [`${path} is missing.`];
        const content = parseObject(contentOf(path)?.toString() ?? "") ?? {};
        return keys.filter((key) => !(key in content)).map((key) => `${path} has no "${key}".`);
      });
      return failsWith((await Promise.all(problems)).flat());
    },
    async noLitter(run) {
      const subagents = run.state(Subagents);
      const { folder } = subagents.get();
      const paths = [folder, join(folder, artifactFiles.snapshots), dirname(subagents.places.stateFile)]
        .filter(existsSync)
        .flatMap((each) => readdirSync(each).map((name) => join(each, name)));
      const litter = paths
        .filter((path) => /\.(tmp|lock|recovery)$/.test(path))
        .map(async (path) => ((await stays(run, path)) ? [`${path} is left behind.`] : []));
      return failsWith((await Promise.all(litter)).flat());
    },
    explained: (run, expected) =>
      allOf(
        Object.entries(run.state(Subagents).expand(expected)).map(([source, patterns]) => {
          // A word in the name of a scratch folder explains nothing.
          const words = run.target.scratch.abbreviate(wordsOf[source as keyof typeof wordsOf](run));
          return judgeWording(run, `The ${source}`, words, patterns);
        }),
      ),
  },
} satisfies Area;
