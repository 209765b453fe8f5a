import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { commandsOf, writtenPages } from "./pages.ts";
import { setStage } from "./stages.ts";

/** Of the others, references.test.ts holds this repository's scripts to package.json, and new-pack.test.ts publishes. */
const isForUsers = (command) => /^((npx )?rolecall|pi) /.test(command);

/** Other tests run whole suites; here a few cases of each profile show that the command works. */
const few = ["/user-role", "/launch-single-example", "/all-seven", "/earlier-turn", "/one-completion"]
  .map((text) => `--filter ${text}`)
  .join(" ");
const shortened = (command) =>
  (/--filter '?[^'!]/.test(command) ? command : command.replace(/test (host \S+|adapter)/, `$& ${few}`))
    .replace("test combinations", "$& --filter /default-config")
    .replace(/--generate \d+/, "--generate 2");

const pages = writtenPages.filter((page) => commandsOf(page).some(isForUsers));

test.for(pages)("the commands of %s work as shown", (page) => {
  const { cwd, env, failing } = setStage(page);
  for (const command of commandsOf(page).filter(isForUsers)) {
    const { status, stdout, stderr } = spawnSync("bash", ["-c", shortened(command)], {
      cwd,
      env,
      encoding: "utf8",
    });
    expect
      .soft(status, `${command}\n${stdout.slice(-1500)}${stderr}`)
      .toBe(failing.includes(command) ? 1 : 0);
  }
});
