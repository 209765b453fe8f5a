// No test reads or writes what rolecall remembers for the user, or for another test.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach } from "vitest";

const root = join(tmpdir(), `test-state-${randomUUID()}`);
const renew = () => {
  process.env.ROLECALL_STATE_DIR = join(root, randomUUID());
};

renew();
beforeEach(renew);
afterAll(() => rmSync(root, { recursive: true, force: true }));
