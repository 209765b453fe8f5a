import fs from "node:fs";
import { dirname } from "node:path";
import type { DiskCall, Operations } from "../../../spec/generated/operations.ts";

export type DiskFaults = NonNullable<Required<Operations>["watchDisk"]["input"]>;

const real = { ...fs };

/** Stands between the library and `node:fs`, to record its calls and to make some of them go wrong. */
export class WatchedDisk {
  readonly calls: DiskCall[] = [];
  readonly faults: DiskFaults;
  private readonly openFiles = new Map<number, string>();
  private callsSeenByRival = 0;

  constructor(faults: DiskFaults) {
    this.faults = faults;
  }

  async during<T>(work: () => T): Promise<Awaited<T>> {
    const originals = Object.keys(this.watchers).map((name) => [name, real[name as keyof typeof real]]);
    const restore = (): unknown => Object.assign(fs, Object.fromEntries(originals));
    let isWatching = true;
    // Node's own functions call one another through `fs`, and only the library's calls count.
    const outermost = Object.entries(this.watchers).map(([name, watcher]) => [
      name,
      (...args: never[]): unknown => {
        restore();
        try {
          return (watcher as (...args: never[]) => unknown)(...args);
        } finally {
          if (isWatching) install();
        }
      },
    ]);
    const install = (): unknown => Object.assign(fs, Object.fromEntries(outermost));
    install();
    try {
      return await work();
    } finally {
      isWatching = false;
      restore();
    }
  }

  private readonly watchers = {
    openSync: (path: string, flags: fs.OpenMode, mode?: fs.Mode): number => {
      const isNew = !fs.existsSync(path);
      const fd = this.make({ call: "open", path }, () => fs.openSync(path, flags, mode));
      if (isNew) this.calls.push({ call: "create", path });
      this.openFiles.set(fd, path);
      return fd;
    },
    closeSync: (fd: number): void => {
      // A close that fails has still given up the descriptor.
      fs.closeSync(fd);
      this.make({ call: "close", path: this.pathOf(fd) }, () => this.openFiles.delete(fd));
    },
    readSync: (fd: number, buffer: Buffer, offset: number, length: number, position: number): number => {
      const read: DiskCall = { call: "read", path: this.pathOf(fd) };
      const most = Math.min(length, this.faults.readsAtMost ?? length);
      read.bytes = this.make(read, () => fs.readSync(fd, buffer, offset, most, position));
      return read.bytes;
    },
    writeFileSync: (fd: number, content: string): void =>
      this.make({ call: "write", path: this.pathOf(fd) }, () => fs.writeFileSync(fd, content)),
    fsyncSync: (fd: number): void => {
      const call = fs.fstatSync(fd).isDirectory() ? "sync-folder" : "sync";
      this.make({ call, path: this.pathOf(fd) }, () => fs.fsyncSync(fd));
    },
    renameSync: (from: string, path: string): void =>
      this.make({ call: "rename", path, from }, () => fs.renameSync(from, path)),
    linkSync: (from: string, path: string): void =>
      this.make({ call: "link", path, from }, () => fs.linkSync(from, path)),
    unlinkSync: (path: string): void => this.make({ call: "remove", path }, () => fs.unlinkSync(path)),
    // Its first call loads a part of Node that keeps whatever functions `fs` has at that moment.
    rmSync: (path: string, options: fs.RmOptions): void => fs.rmSync(path, options),
    mkdirSync: (path: string, options: fs.MakeDirectoryOptions): string | undefined => {
      const missing: DiskCall[] = [];
      for (let folder = path; !fs.existsSync(folder); folder = dirname(folder))
        missing.unshift({ call: "create", path: folder });
      const created = fs.mkdirSync(path, options);
      this.calls.push(...missing);
      return created;
    },
  };

  private pathOf(fd: number): string {
    return this.openFiles.get(fd) ?? String(fd);
  }

  private make<T>(made: DiskCall, act: () => T): T {
    const { call, path } = made;
    const { failing, rival } = this.faults;
    if (rival?.atCallOn === path && ++this.callsSeenByRival === rival.nth) {
      fs.rmSync(rival.path, { recursive: true, force: true });
      if (rival.text) fs.writeFileSync(rival.path, rival.text);
    }
    if (failing?.call === call && (failing.path ?? path) === path)
      throw Object.assign(new Error(`${failing.code}: ${call} '${path}'`), { code: failing.code });
    const result = act();
    this.calls.push(made);
    return result;
  }
}
