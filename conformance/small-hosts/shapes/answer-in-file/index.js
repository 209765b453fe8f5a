// The parent is told where the answer is saved.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { smallHost } from "../../small-host.js";

export default smallHost({
  answer(message) {
    const file = join(mkdtempSync(join(tmpdir(), "answer-")), "output.md");
    writeFileSync(file, super.answer(message));
    return `Saved in ${file}`;
  },
});
