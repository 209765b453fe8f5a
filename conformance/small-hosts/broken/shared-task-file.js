// A task is handed over in a file named after its role, so parallel children of one role all get the last task.
import { mkdtempSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { smallHost } from "../small-host.js";

let folder;

export default smallHost({
  child(role, request, call) {
    folder ??= mkdtempSync(join(tmpdir(), "tasks-"));
    const file = join(folder, `${encodeURIComponent(role.name)}.task`);
    writeFileSync(file, request.task);
    return { ...super.child(role, request, call), file };
  },

  async run(child, call) {
    return super.run({ ...child, task: await readFile(child.file, "utf8") }, call);
  },
});
