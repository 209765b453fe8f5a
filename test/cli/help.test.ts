import { parse } from "shell-quote";
import { expect, test } from "vitest";
import { rolecall } from "../support/cli.ts";

/** The help of a command and of every command that it lists, by their words. */
async function helpPages(words = []) {
  const { stdout } = await rolecall([...words, "--help"]);
  const listed = stdout.match(/^Commands:\n(( .*\n)+)/m)?.[1].match(/(?<=^ {2})\w+/gm) ?? [];
  const pages = [[words.join(" "), stdout]];
  for (const name of listed.filter((each) => each !== "help"))
    pages.push(...(await helpPages([...words, name])));
  return pages;
}

test("every command's help has an example of it, and every example uses only options that exist", async () => {
  const pages = await helpPages();
  expect(pages.map(([command]) => command)).toEqual(expect.arrayContaining(["", "lsp", "test combinations"]));
  for (const [command, help] of pages) {
    const examples = help.split(/^Examples?:$/m)[1] ?? "";
    expect(examples, command).toContain(`rolecall ${command}`);
    for (const example of examples.match(/(?<=rolecall ).*/g)) {
      const [, ownHelp] = pages.findLast(([other]) => example.startsWith(other));
      const options = parse(example.split(" -- ")[0]).filter((word) => /^--/.test(word));
      for (const option of options) expect(ownHelp.split(/^Examples?:$/m)[0], example).toContain(option);
    }
  }
});

test.each([
  [["test", "host", "a", "b"], "also got b"],
  [["test", "host", "a", "b", "--", "python3"], "also got b"],
  [["test", "host", "a", "--", "python3"], "a does not exist"],
])("%j tells the folder from the adapter's command", async (args, words) => {
  expect(await rolecall(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});
