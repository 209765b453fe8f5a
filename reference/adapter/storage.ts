import { lockTimes } from "../../spec/profiles/artifacts/protocol.ts";
import { WatchedDisk } from "./artifacts/watched-disk.ts";
import type { AdapterPart, Handlers } from "./operations.ts";

const patientMs = 2000;

/** Lets a case watch and disturb the files of this part. */
export function onWatchedDisk({ profiles, begin }: AdapterPart): AdapterPart {
  return {
    profiles,
    begin(folders, ended) {
      let disk: WatchedDisk | undefined;
      const watched = Object.entries(begin(folders, ended)).map(([name, handler]) => [
        name,
        (input: never) => (disk ? whileWatching(disk, () => handler(input)) : handler(input)),
      ]);
      const own: Handlers = {
        watchDisk(faults) {
          disk = new WatchedDisk(faults);
          return {};
        },
        diskCalls: () => ({ calls: disk?.calls ?? [] }),
      };
      return { ...Object.fromEntries(watched), ...own };
    },
  };
}

async function whileWatching(disk: WatchedDisk, work: () => unknown): Promise<unknown> {
  const { rival } = disk.faults;
  const { timeoutMs } = lockTimes;
  // The adapter cuts the wait for a lock short, which is wrong where its holder lets go.
  if (rival && !rival.text) lockTimes.timeoutMs = patientMs;
  try {
    return await disk.during(work);
  } finally {
    lockTimes.timeoutMs = timeoutMs;
  }
}
