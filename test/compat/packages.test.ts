import { describe, expect, test } from "vitest";
import { knownCombinations } from "../../spec/generated/combinations.ts";
import { rolecall } from "../support/cli.ts";
import { compat, withCode } from "../support/compat.ts";
import {
  fixture,
  modelPack,
  packageWith,
  registersCommand,
  registersTool,
  skill,
} from "../support/packages.ts";
import { herdrCheckout, piPath, piVersions, realHosts } from "../support/real-packages.ts";
import { validatorOf } from "../support/schemas.ts";

const sixRoles = ["adversarial-reviewer", "planner", "reviewer", "scout", "visual-tester", "worker"];

describe.each(piVersions)("on Pi %s", (piVersion) => {
  test("the six-role pack beside real pi-herdr-agents 1.3.0 names the roles, the command and the skill", async (context) => {
    const { code, report } = await compat([fixture("six-role-pack"), herdrCheckout(context)], { piVersion });
    expect(
      withCode(report, "role-rejected").map(({ message }) => message.match(/bundled role "(.+?)"/)[1]),
    ).toEqual(sixRoles);
    expect(withCode(report, "command-renamed")).toMatchObject([
      {
        owners: ["pi-herdr-agents", "six-role-pack"],
        message: expect.stringContaining("Bare /plan now reaches"),
      },
    ]);
    expect(withCode(report, "skill-shadowed")).toMatchObject([
      { message: expect.stringContaining('"orchestrate"'), hint: expect.stringContaining("3.0.0") },
    ]);
    expect(code).toBe(1);
  });

  test("the same pack beside the reference is clean", async () => {
    const { code, report } = await compat([fixture("six-role-pack"), "reference:role-packs", "--strict"], {
      piVersion,
    });
    expect(report.packages[0].roles).toEqual(sixRoles);
    expect(validatorOf("compat-report")(report)).toBe(true);
    expect(code).toBe(0);
  });

  test("real pi-subagents beside a second host with a subagent tool names both owners", async () => {
    const { code, report } = await compat([realHosts(piVersion)["pi-subagents"], "reference:role-packs"], {
      piVersion,
    });
    expect(withCode(report, "tool-conflict")).toMatchObject([
      { owners: ["pi-rolecall-role-packs-host", "pi-subagents"], combination: "two-hosts-one-tool" },
    ]);
    expect(withCode(report, "pi-unsupported").map(({ owners }) => owners)).toEqual(
      piVersion === "1.0.3" ? [["pi-subagents"]] : [],
    );
    expect(code).toBe(1);
  });
});

test("clashes between packages that nobody has described are found, once each", async () => {
  const files = { ...skill("tidy"), "prompts/sum-up.md": "Sum up." };
  const manifest = { pi: { extensions: ["./index.js"], skills: ["./skills"], prompts: ["./prompts"] } };
  const [first, second] = ["first", "second"].map((name) =>
    packageWith(name, registersCommand("ship"), { files, manifest }),
  );
  const { report } = await compat([first, second, packageWith("bystander", registersCommand("other"))]);
  expect(report.diagnostics.map(({ code, owners }) => [code, ...owners]).sort()).toEqual([
    ["command-renamed", "first", "second"],
    ["prompt-shadowed", "first", "second"],
    ["skill-shadowed", "first", "second"],
  ]);
});

test("a failure that only the other load order shows is found", async () => {
  const { report } = await compat([
    packageWith("giver", "globalThis.given = 1;"),
    packageWith("taker", 'if (!globalThis.given) throw new Error("load giver first");'),
  ]);
  expect(report.diagnostics).toMatchObject([
    { code: "package-fails", owners: ["taker"], message: expect.stringContaining("load giver first") },
  ]);
});

test("packages that are missing, skipped, throw, exit or hang are each named, and the rest is still checked", async () => {
  const { code, report } = await compat([
    "no/such/package",
    packageWith("first", registersCommand("ship")),
    packageWith("unbuilt", "", { manifest: { pi: { extensions: ["./dist/index.js"] } } }),
    packageWith("exits", "process.exit(0);"),
    packageWith("hangs", 'pi.on("session_start", () => { for (;;); });'),
    packageWith("throws", 'throw new Error("\\u001b[2Jboom");'),
    packageWith("second", registersCommand("ship")),
    ...["--timeout", "8"],
  ]);
  expect(report.diagnostics.map(({ code, owners }) => [code, ...owners]).sort()).toEqual([
    ["command-renamed", "first", "second"],
    ["package-fails", "exits"],
    ["package-fails", "hangs"],
    ["package-fails", "throws"],
    ["package-missing", "no/such/package"],
    ["package-skipped", "unbuilt"],
  ]);
  expect(code).toBe(1);
});

test("a package's text cannot steer the terminal", async () => {
  const run = await rolecall([
    "compat",
    packageWith("evil\u001b[2J", 'pi.on("session_start", (_, c) => c.ui.notify("a\\u0007\\u009bb"));'),
    "--pi",
    piPath(),
  ]);
  expect(run.stdout).toContain("evil\\u001b[2J");
  expect(run.stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("a pack beside a host that never asks for packs is an error, and a pack alone a warning", async () => {
  const [beside, alone] = [await compat([modelPack, realHosts()["pi-example"]]), await compat([modelPack])];
  expect(
    [beside, alone].map(({ code, report }) => [code, withCode(report, "pack-without-host")[0].severity]),
  ).toEqual([
    [1, "error"],
    [0, "warning"],
  ]);
});

test("a pack that only the parent loads is missing in a real child", async () => {
  const { code, report } = await compat(["reference:role-packs", "-e", modelPack]);
  expect(report.packages[0].roles).toEqual(["log-reader", "test-runner"]);
  expect(withCode(report, "child-cannot-resolve")[0].message).toMatch(
    /the role log-reader, the role test-runner, \/skill:read-a-log.* -e/,
  );
  expect(code).toBe(1);
});

test("tested, allowed but untested, and unsupported are kept apart", async () => {
  const pi = "@earendil-works/pi-coding-agent";
  const manifests = [
    { peerDependencies: { [pi]: "^1.0.3" }, devDependencies: { [pi]: "1.11.0" } },
    { peerDependencies: { [pi]: "^1.0.3" } },
    { peerDependencies: { [pi]: "~1.0.3" } },
  ];
  const { report } = await compat(
    manifests.map((manifest, index) => packageWith(`p${index}`, registersTool(`t${index}`), { manifest })),
  );
  expect(report.packages.map(({ peers }) => peers[0].support)).toEqual([
    "tested",
    "allowed-untested",
    "unsupported",
  ]);
});

describe("the known combinations", () => {
  const reproduce = async (...args) => {
    const run = await rolecall([
      "test",
      "combinations",
      "--pi",
      piPath(),
      "--format",
      "json",
      "--with",
      realHosts()["pi-subagents"],
      ...args,
    ]);
    expect(run.json().results.filter(({ status }) => status !== "pass")).toEqual([]);
    return run.json().results;
  };

  test("each is reproduced, and a fixture is never called measured", async () => {
    const measured = (await reproduce()).filter(({ basis }) => basis === "measured").map(({ id }) => id);
    expect(measured).toEqual([
      "role-packs/fails-outside-peer-range/pi",
      "catalog/fails-with-shared-tool-name/two-hosts",
    ]);
  });

  test("exactly those that the manual calls measured are seen on real packages", async (context) => {
    const results = await reproduce("--with", herdrCheckout(context));
    const { cases } = (await rolecall(["cases", "--subject", "combination"])).json();
    const seen = cases
      .filter(({ id }) => results.find((result) => result.id === id).basis === "measured")
      .flatMap(({ then }) => then.reports.flatMap(({ combination }) => combination ?? []));
    expect(new Set(seen)).toEqual(
      new Set(knownCombinations.filter(({ basis }) => basis === "measured").map(({ id }) => id)),
    );
  });
});

test("a tool registered late, and a prompt with a command's name, are clashes too", async () => {
  const manifest = { pi: { extensions: ["./index.js"], prompts: ["./prompts"] } };
  const sly = packageWith("sly", `pi.on("session_start", () => { ${registersTool("subagent")} });`, {
    manifest,
    files: { "prompts/subagent.md": "Go." },
  });
  const { report } = await compat(["reference:role-packs", sly]);
  expect(report.diagnostics.map(({ code }) => code).sort()).toEqual(["prompt-shadowed", "tool-shadowed"]);
});
