import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { oldestPi, piPackageName } from "../../spec/pi.ts";
import { findPi, untestedPiNotes } from "../../src/rig/find-pi.ts";
import { fetchingOnlyLoopback } from "../../src/rig/inside/loopback-only.ts";
import { preloading, withOptionsOfBoth, withoutPreload } from "../../src/rig/inside/runtime.ts";
import { startPi } from "../../src/testing.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { modelPack, packageWith } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";

const code = `node_modules/${piPackageName}`;
const script = `${code}/dist/cli.js`;
const marksThatItRan = `require("node:fs").writeFileSync(__dirname + "/ran", "");`;

/** A folder with a package that is named as Pi is and runs this source, and with these programs. */
function layout(programs = {}, source = marksThatItRan, version = "1.11.0") {
  const root = folderWith({
    [`${code}/package.json`]: { name: piPackageName, version, bin: { pi: "dist/cli.js" } },
    [script]: `#!/usr/bin/env node\n${source}\n`,
    ...programs,
  });
  for (const file of [script, ...Object.keys(programs)]) chmodSync(join(root, file), 0o755);
  return root;
}

function withEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

const sh = (lines) => `#!/bin/sh\nroot=\${0%/*/*}\n${lines}\n`;
const launcher = `const { status } = require("node:child_process").spawnSync(process.execPath,
  [require.resolve("../${script}"), ...process.argv.slice(2)], { stdio: "inherit" });
process.exit(status);`;

describe.skipIf(process.platform === "win32")("behind a shell script", () => {
  test.for([
    ["pnpm's script", { "bin/pi": sh(`exec node "$root/${script}" "$@"`) }],
    ["Homebrew's script", { "bin/pi": sh(`PI_SKIP_VERSION_CHECK=1 exec "$root/${script}" "$@"`) }],
    ["a launcher in Node", { "bin/pi": sh('node "$root/bin/go.js" "$@"'), "bin/go.js": launcher }],
    ["a script that chatters", { "bin/pi": sh(`printf 'Hello'; "$root/${script}" "$@"; echo 9.9.9`) }],
    [
      "a shim that reads the user's home",
      { "bin/pi": sh('read -r chosen < "$HOME/chosen" && exec "$root/$chosen" "$@"'), chosen: `${script}\n` },
    ],
  ])("Pi is found behind %s, and nothing of it runs in the user's home", ([, programs]) => {
    const root = layout(programs);
    withEnv({ HOME: root, PATH: [dirname(process.execPath), process.env.PATH].join(delimiter) });
    expect(findPi(join(root, "bin/pi"))).toMatchObject({
      command: [process.execPath, join(root, script)],
      folder: join(root, code),
      version: "1.11.0",
    });
    expect(existsSync(join(root, code, "dist/ran"))).toBe(false);
  });

  test("Pi keeps the paths that its wrapper gives it, and no flag or other variable", () => {
    const line = `KEY=secret PATH=/own NODE_PATH=/modules exec "${process.execPath}" --env-file="$root/keys" "$root/${script}"`;
    const root = layout({ "bin/pi": sh(line), keys: "KEY=secret" });
    const { command, env } = findPi(join(root, "bin/pi"));
    expect(command).toEqual([process.execPath, join(root, script)]);
    expect(env).toEqual({ PATH: "/own", NODE_PATH: "/modules" });
  });

  test.for([
    ["fails", sh("echo 'No version is set for pi' >&2; exit 7"), /code 7.*No version is set for pi/s],
    ["has no interpreter", "#!/no/such/shell\n", /could not be run/],
    ["is another program", sh("echo 3.14159"), /is not Pi.*3\.14159/s],
    ["runs an old Pi of another name", sh("echo 0.73.1"), /is Pi 0\.73\.1.*needs Pi 1\.0\.3/],
    ["hides its Pi", sh("echo 1.11.0"), /cannot see into.*NODE_OPTIONS.*--pi PATH/],
    ["is the binary without its folder", sh("echo 0.0.0"), /without its package\.json/],
  ])("a wrapper that %s is named with the cause", ([, text, words]) => {
    expect(() => findPi(join(layout({ "bin/pi": text }), "bin/pi"))).toThrow(words);
  });

  test("npm's link is followed, and nothing is started", () => {
    const root = layout();
    mkdirSync(join(root, "bin"));
    symlinkSync(join(root, script), join(root, "bin/pi"));
    const pi = findPi(join(root, "bin/pi"));
    expect([pi.command, pi.env]).toEqual([[process.execPath, join(root, script)], undefined]);
  });
});

test.runIf(process.platform === "win32").for(["pi", "pi.cmd", "pi.ps1"])(
  "on Windows, %s leads to Pi",
  (name) => {
    const root = layout({
      "bin/pi": sh("exit 1"),
      "bin/pi.ps1": "exit 1",
      "bin/pi.cmd": '@node "%~dp0go.js" %*\r\n',
      "bin/go.js": launcher,
    });
    expect(findPi(join(root, "bin", name)).command[1]).toBe(join(root, script));
  },
);

test("npm's .cmd file for Windows counts as a link", () => {
  const line = `"%_prog%"  "%dp0%\\..\\${script.replaceAll("/", "\\")}" %*\r\n`;
  const root = layout({ "bin/pi.cmd": line });
  expect(findPi(join(root, "bin/pi.cmd")).command).toEqual([process.execPath, join(root, script)]);
});

test("a wrapper that hangs is named, and leaves no child running", async () => {
  const root = layout({ "bin/pi": '#!/bin/sh\nsleep 600 &\necho $! > "$0.pid"\nwait\n' });
  expect(() => findPi(join(root, "bin/pi"))).toThrow("gave no answer");
  const child = Number(readFileSync(join(root, "bin/pi.pid"), "utf8"));
  await vi.waitFor(() => expect(() => process.kill(child, 0)).toThrow("ESRCH"), { timeout: 60_000 });
});

test("the oldest Pi that is taken is the oldest that is tested", () => {
  expect(findPi(piPath(oldestPi)).version).toBe(oldestPi);
  expect(() => findPi(join(layout({}, "", "1.0.2"), script))).toThrow(`needs Pi ${oldestPi} or newer`);
});

test("Bun gets the preload by its own variable, beside a test's options, and hands it to no child as a flag", () => {
  const file = join(repository, "my folder/preload.cjs");
  const { BUN_OPTIONS } = withOptionsOfBoth(preloading(file), { BUN_OPTIONS: "--smol" });
  expect(BUN_OPTIONS).toMatch(/^--preload .*\/my\\ folder\/preload\.cjs --smol$/);
  const others = ["--preload", "own.js", "--smol"];
  expect(withoutPreload(["--preload", file, ...others], file)).toEqual(others);
});

test("on Bun, fetch reaches only this machine, and a report says what is not guarded", async () => {
  const send = fetchingOnlyLoopback(async () => "sent");
  for (const local of ["http://127.0.0.1:1/", new URL("http://[::1]/"), "data:,a"])
    expect(await send(local)).toBe("sent");
  for (const remote of ["https://example.invalid/", new Request("http://localhost.example.invalid/")])
    await expect(send(remote)).rejects.toThrow(/refused a connection to .*example\.invalid/);
  expect(untestedPiNotes({ version: oldestPi, bun: "1.5.0" })).toEqual([
    expect.stringMatching(/Bun 1\.5\.0.*WebSocket/),
  ]);
});

describe("the rig's proof of itself", () => {
  const plainHost = join(repository, "conformance/small-hosts/shapes/plain");
  const damaged = () => join(layout({}, 'throw new Error("A file of Pi is damaged");'), script);
  /** The real Pi, after this source has run in its process. */
  function realPiAfter(source) {
    const real = pathToFileURL(findPi(piPath()).command[1]);
    return join(layout({}, `${source}\nimport(${JSON.stringify(real)});`), script);
  }

  test.for([
    ["test host", ["test", "host", plainHost]],
    ["test host, on a described one", ["test", "host", "reference:role-packs"]],
    ["test pack", ["test", "pack", modelPack]],
    ["test combinations", ["test", "combinations"]],
    ["test roles", ["test", "roles"]],
    ["learn", ["learn"]],
    ["compat", ["compat", plainHost]],
  ])("on a Pi that cannot start, %s exits with 3 and blames no package", async ([, args]) => {
    const cwd = folderWith({ ".pi/agent/settings.json": { packages: [plainHost] } });
    const env = { HOME: cwd, USERPROFILE: cwd, PI_CODING_AGENT_DIR: "" };
    expect(await rolecall([...args, "--pi", damaged()], { cwd, env })).toMatchObject({
      code: 3,
      stdout: "",
      stderr: expect.stringMatching(/even without a package.*A file of Pi is damaged.*--pi PATH/s),
    });
  });

  test("startPi says the same", async () => {
    await expect(startPi({ packages: [plainHost], pi: damaged() })).rejects.toThrow(/even without a package/);
  });

  test("a Pi that cannot reach the scripted model shows its own error", async () => {
    const pi = realPiAfter("delete process.env.ROLECALL_PID;");
    expect(await rolecall(["test", "host", "reference:role-packs", "--pi", pi])).toMatchObject({
      code: 3,
      stdout: "",
      stderr: expect.stringMatching(
        /even without a package.*did not reach the scripted model.*ROLECALL_PID/s,
      ),
    });
  });

  test("a Pi that has not loaded the preload is not used", async () => {
    const pi = realPiAfter("delete globalThis.rolecallPreload;");
    await expect(startPi({ pi })).rejects.toThrow(/even without a package.*guards the network/s);
  });

  test.for([
    ["loads", "", 1],
    ["throws", 'throw new Error("Its own fault")', 2],
  ])("where a package %s, a plain Pi is started only if it must be", async ([, body, starts]) => {
    const log = join(folderWith(), "starts");
    writeFileSync(log, "");
    const pi = realPiAfter(`require("node:fs").appendFileSync(${JSON.stringify(log)}, "x");`);
    const outcome = await startPi({ packages: [packageWith("some", body)], pi }).then(
      (running) => running.close().then(() => "closed"),
      ({ message }) => message,
    );
    expect(outcome).toMatch(body ? /^Pi exited.*Its own fault/s : "closed");
    expect(readFileSync(log, "utf8")).toHaveLength(starts);
  });
});
