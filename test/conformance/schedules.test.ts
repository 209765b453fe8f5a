import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testHost } from "../../src/testing.ts";
import { folderWith, repository } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";

const smallHosts = join(repository, "conformance/small-hosts");
const described = { pi: piPath(), description: join(smallHosts, "broken/controls.yaml") };

test("every control of a sound host is found, and it passes their cases and random schedules", async () => {
  const filters = [
    "stop-ends",
    "wait-lasts",
    "inspecting",
    "message-arrives",
    "id-reaches",
    "delegation/call-",
    "turn-budget",
    "any-order",
  ];
  const { results, features } = await testHost(join(smallHosts, "shapes/controls"), {
    pi: piPath(),
    filters,
    generate: 8,
  });
  const found = features.filter(({ name, status }) => name.startsWith("control") && status === "found");
  expect(found.map(({ name }) => name.split(" ")[1])).toEqual([
    "stop",
    "wait",
    "inspect",
    "write",
    "callModel",
    "callThinking",
    "callTools",
    "turnBudget",
  ]);
  expect(
    results.filter(({ status }) => status !== "pass").map(({ id, status }) => `${id} ${status}`),
  ).toEqual([
    "delegation/stop-ends-child/deaf-child not-applicable",
    "delegation/message-arrives/resumed-while-at-work not-applicable",
  ]);
});

test("a host may poll for some seconds before it kills a child that ignores its signal", async () => {
  const host = folderWith({
    "index.js": `
      import { spawn } from "node:child_process";
      import { text } from "node:stream/consumers";
      import { lastMessage, piCommand } from ${JSON.stringify(join(smallHosts, "children.js"))};
      import { smallHost } from ${JSON.stringify(join(smallHosts, "small-host.js"))};
      export default smallHost({
        async run(child, { signal }) {
          const pi = spawn("sh", ["-c", "exec " + piCommand(child)], { stdio: ["ignore", "pipe", "ignore"] });
          return new Promise((resolve, reject) => {
            signal.addEventListener("abort", () => {
              let polls = 0;
              const poll = setInterval(() => ++polls === 50 && pi.kill("SIGKILL"), 100);
              pi.on("exit", () => clearInterval(poll));
              pi.kill();
              reject(new Error("Aborted"));
            });
            text(pi.stdout).then(lastMessage).then(resolve, reject);
          });
        },
      });`,
  });
  const { results } = await testHost(join(host, "index.js"), {
    pi: piPath(),
    filters: ["abort-of-a-deaf-child"],
  });
  expect(results).toMatchObject([{ status: "pass" }]);
});

test.for([
  ["stop-misses-the-queue", "The child ran on"],
  ["queue-drops-the-limit", "beyond the limit"],
  ["late-failure-is-completed", "as of a child that ended well"],
  ["failure-stalls-the-queue", "No child ever started", "slow"],
  ["stop-takes-a-sibling", "No child ever started", "slow"],
  ["stop-repeats-answers", "2 times", "slow"],
])(
  "random schedules alone find the race in %s, and save a case that shows it",
  async ([name, words, isSlow], context) => {
    context.skip(
      isSlow !== undefined && !process.env.ROLECALL_RACES,
      "its shrinking is slow; set ROLECALL_RACES=1",
    );
    const [host, saveTo] = [join(smallHosts, `broken/${name}.js`), folderWith()];
    const failure = [{ status: "fail", message: expect.stringContaining(words) }];
    const { results } = await testHost(host, {
      ...described,
      filters: ["random-orders"],
      generate: 40,
      saveTo,
    });
    expect(results).toMatchObject(failure);
    const caseFiles = readdirSync(saveTo).map((file) => join(saveTo, file));
    expect((await testHost(host, { ...described, caseFiles })).results).toMatchObject(failure);
  },
);
