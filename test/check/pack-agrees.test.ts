import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { brokenPack } from "../support/seeded-faults.ts";

test("check fails the quoted description that test pack fails", async () => {
  const edit = {
    file: "model-pack/roles/log-reader.md",
    find: "description: ",
    replace: "description: 'A' # ",
  };
  const { diagnostics } = await check({ paths: [brokenPack({ edits: [edit] })] });
  expect(diagnostics).toMatchObject([{ code: "description-altered", severity: "error" }]);
});
