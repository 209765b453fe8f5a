import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../support/cli.ts";

// What `npm test` exports would make a nested npm act on this repository.
const outsideNpm = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_|global_)?prefix)/i.test(name),
  ),
);

export function run(command, args, { cwd, env = {} }) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...outsideNpm, NO_COLOR: "1", ...env }, maxBuffer: 2 ** 26 };
    execFile(command, args, options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/** Standard output of a command that must succeed. */
export async function output(command, args, options) {
  const { code, stdout, stderr } = await run(command, args, options);
  if (code !== 0) throw new Error(`${command} ${args.join(" ")} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** The working tree as a git repository of its own, since packing here would rebuild dist under the other tests. */
export async function snapshotInto(folder) {
  const listed = await output("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: repository,
  });
  mkdirSync(folder);
  for (const file of listed.split("\0").filter((file) => file && existsSync(join(repository, file))))
    cpSync(join(repository, file), join(folder, file));
  const author = [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    [...author, "commit", "-qm", "Snapshot"],
  ])
    await output("git", args, { cwd: folder });
}

export async function pack(snapshot, destination) {
  const modules = join(snapshot, "node_modules");
  symlinkSync(join(repository, "node_modules"), modules, "junction");
  const printed = await output("npm", ["pack", "--pack-destination", destination], { cwd: snapshot });
  rmSync(modules);
  return join(destination, printed.trim().split("\n").at(-1));
}
