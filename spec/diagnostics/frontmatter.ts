import {
  clean,
  cleanText,
  type Explanation,
  herdr,
  piSubagents,
  rolePath,
  roleText,
  scoutWith,
  tintinweb,
} from "./explanation.ts";

export const frontmatterCodes = {
  "byte-order-mark": {
    severity: "error",
    summary: "A byte order mark hides the frontmatter, or makes JSON invalid.",
    reason:
      "Some editors start UTF-8 files with an invisible mark. A host that wants `---` as the first three characters then finds no frontmatter. pi-herdr-agents cannot parse such a config.json, nor pi-subagents a package.json or Pi's settings.json. `--fix` repairs only roles.",
    fixable: true,
    command: piSubagents,
    bad: { [rolePath]: `\ufeff${cleanText}` },
    good: clean,
  },
  "line-endings": {
    severity: "error",
    summary: "The line ends hide the frontmatter.",
    reason:
      "A host that looks for `---` and a line feed finds no frontmatter in a file with Windows line ends. Add `*.md text eol=lf` to .gitattributes, or Git may bring them back.",
    fixable: true,
    command: herdr,
    bad: { [rolePath]: cleanText.replaceAll("\n", "\r\n") },
    good: clean,
  },
  "frontmatter-not-first": {
    severity: "error",
    summary: "Something stands before the frontmatter.",
    reason:
      "Frontmatter counts only at the very start of a file. A title or a blank line above it turns it into prose.",
    fixable: true,
    command: piSubagents,
    bad: { [rolePath]: `\n${cleanText}` },
    good: clean,
  },
  "frontmatter-fence": {
    severity: "error",
    summary: "A `---` line is missing or malformed.",
    reason:
      "Frontmatter opens with a line of exactly three dashes and closes with another. Without both, the host reads none of its keys.",
    command: herdr,
    bad: { [rolePath]: cleanText.replace("\n---", "") },
    good: clean,
  },
  "frontmatter-missing": {
    severity: "warning",
    summary: "The file has no frontmatter.",
    reason:
      "Most hosts drop such a file, which is an error unless it is a README or the like. One loads it as a role with every tool.",
    command: tintinweb,
    bad: { [rolePath]: "Find the code that the task names.\n" },
    good: clean,
  },
  "yaml-syntax": {
    severity: "error",
    summary: "The frontmatter is not valid YAML.",
    reason:
      "A host that parses YAML loses the role, and Pi's example loses every role. The usual cause is a colon and a space inside an unquoted description.",
    fixable: true,
    command: tintinweb,
    bad: { [rolePath]: roleText("description: Use for: finding code") },
    good: { [rolePath]: roleText('description: "Use for: finding code"') },
  },
  "stray-line": {
    severity: "warning",
    summary: "A line of the frontmatter is not a key.",
    reason:
      "A host that reads line by line skips it. It is usually a wrapped value, or a key without its colon.",
    command: herdr,
    bad: scoutWith("and explains it"),
    good: scoutWith(),
  },
  "prompt-missing": {
    severity: "error",
    summary: "The role has no prompt.",
    reason: "The text below the frontmatter is the child's system prompt, and this host requires one.",
    command: "check scout.md --host @henryqw/pi-subagent",
    bad: {
      "scout.md": "---\nname: scout\ndescription: Finds code\ntools: []\nextensions: []\nskills: []\n---\n",
    },
    good: {
      "scout.md": roleText(
        "name: scout",
        "description: Finds code",
        "tools: []",
        "extensions: []",
        "skills: []",
      ),
    },
  },
} satisfies Record<string, Explanation>;
