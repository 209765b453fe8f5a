import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { hasTmux } from "../../src/pi/private-tmux.ts";
import { rolecall } from "../support/cli.ts";
import { packageWith, registersTool } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";
import { isRunning } from "../support/reports.ts";

const listsRoles = registersTool(
  "list_roles",
  `() => {
    const folder = process.env.PI_CODING_AGENT_DIR + "/agents/";
    const all = fs.readdirSync(folder).map((file) => ({ file, text: fs.readFileSync(folder + file, "utf8") }));
    const good = all.filter(({ text }) => !text.includes("thinking: bad"));
    const roles = good.map(({ file, text }) => ({
      name: file.slice(0, -3),
      tools: /^tools: (.*)/m.exec(text)?.[1].replace("[]", "none") ?? "all",
    }));
    const problems = all.filter((each) => !good.includes(each)).map(({ file }) => ({ path: file, reason: "Bad" }));
    return { content: [], details: { roles, problems } };
  }`,
);

const hostThatDelegates = (body) =>
  packageWith(
    "stranger",
    `${listsRoles}
    const { execFileSync } = await import("node:child_process");
    const tmux = (...args) => execFileSync("tmux", args, { encoding: "utf8" });
    const refusal = (text) => ({ content: [{ type: "text", text }], details: { error: true } });
    pi.registerTool({ name: "delegate", label: "x", description: "x",
      parameters: { type: "object", properties: { role: { type: "string" }, task: { type: "string" } } },
      async execute(_id, { task }) { ${body} } });`,
  );

const testHost = (cwd, ...args) => rolecall(["test", "host", "--pi", piPath(), ...args], { cwd });
const draftIn = (folder) => readFileSync(join(folder, "rolecall-host.yaml"), "utf8");

test("a draft maps no limit, no tools and complaints, and leaves out a launch that did not work", async () => {
  const host = hostThatDelegates('return refusal("Buy a licence.");');
  await testHost(host);
  const { list, launch } = parse(draftIn(host));
  expect(list).toMatchObject({
    unlimited: { equals: "all" },
    noTools: ["none"],
    diagnostics: [{ at: "/details/problems", fields: { message: "/reason", file: "/path" } }],
  });
  expect([launch, draftIn(host)]).toEqual([
    undefined,
    expect.stringContaining("The host said: Buy a licence."),
  ]);
});

test.skipIf(!hasTmux())(
  "a host that asks for tmux gets a private one, which ends with the run (needs tmux)",
  async () => {
    const host = hostThatDelegates(`
    if (!process.env.TMUX) return refusal("Start Pi inside tmux.");
    const pane = tmux("split-window", "-dP", "-F", "#{pane_id}").trim();
    const pids = decodeURI(new URL("pids", import.meta.url).pathname);
    const stubborn = "nohup sleep 600 >/dev/null & echo $! " + process.env.TMUX.split(",")[1] + " >> '" + pids + "'";
    tmux("send-keys", "-t", pane, stubborn + "; pi -p --tools read,grep '" + task + "'; tmux wait-for -S done", "Enter");
    spawn("tmux", ["wait-for", "done"]).on("exit", () =>
      pi.sendMessage({ customType: "result", content: tmux("capture-pane", "-p", "-t", pane) }));
    return { content: [] };`);
    await testHost(host);
    expect(parse(draftIn(host)).launch).toMatchObject({
      multiplexer: "tmux",
      result: "message",
      refusedAt: "/details/error",
    });

    const pids = readFileSync(join(host, "pids"), "utf8").match(/\d+/g).map(Number);
    expect(pids).toHaveLength(2);
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 5000);

    writeFileSync(join(host, "rolecall-host.yaml"), draftIn(host).replace("draft: true\n", ""));
    const withoutTmux = await rolecall(
      ["test", "host", "--pi", piPath(), "--filter", "launch-plain-role", "--verbose"],
      {
        cwd: host,
        env: { PATH: "" },
      },
    );
    expect([withoutTmux.code, withoutTmux.stdout]).toEqual([
      3,
      expect.stringContaining("tmux, which is not installed"),
    ]);
  },
);
