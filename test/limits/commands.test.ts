import { expect, test } from "vitest";
import { capped } from "./capped.ts";

const options = { "--timeout": 86_400, "--jobs": 64, "--generate": 100_000, "--seed": 2 ** 31 - 1 };

// Options are read before help is given, so nothing needs to run.
const withOptions = (args) => capped(["test", "adapter", ...args.map(String), "--help"]);

test("each option takes its largest value", async () => {
  expect((await withOptions(Object.entries(options).flat())).code).toBe(0);
});

test.each(Object.entries(options))("%s refuses more than %d", async (option, most) => {
  expect(await withOptions([option, most + 1])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`to ${most}.`),
  });
});

test("an adapter's reply may have 32 MiB with its line end, and no more", async () => {
  const answering = (size) => {
    const script = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, op } = JSON.parse(line);
      const output = op === "hello" ? { protocol: 1, name: "big", version: "1", profiles: ["catalog"] } : op === "list" ? { roles: [], diagnostics: [] } : {};
      console.log(JSON.stringify({ id, output }).padEnd(id === 1 ? ${size - 1} : 0));
    });`;
    return capped([
      "test",
      "adapter",
      "--filter",
      "host-loads/starts",
      "--timeout",
      "100",
      "--",
      process.execPath,
      "-e",
      script,
    ]);
  };
  expect((await answering(32 * 2 ** 20)).code).toBe(0);
  expect(await answering(32 * 2 ** 20 + 1)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("more than 32 MiB"),
  });
});
