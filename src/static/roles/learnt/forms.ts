// The forms that a role file can take. Learning launches a sample of each, and a check looks for them in a file.
// A sample is the mildest of its form, so that its refusal is true of every file that has the form.
import type { Code } from "../../../../spec/diagnostics/index.ts";
import { piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { Outline } from "../outline.ts";

/** How a sample differs from the host's plain role. `{name}` is a name that no other sample has. */
export interface Sample {
  /** What follows each key's colon. Names are spelt as in the plain role, and null leaves the key out. */
  values?: Record<string, string | string[] | null>;
  /** The same for the key that limits tools. */
  list?: string | string[] | null;
  stem?: string;
  prompt?: string;
  save?: (text: string) => string;
}

export interface Form {
  /** Its key in a description, and its words in a message. One that is reworded must be learnt again. */
  id: string;
  code: Code;
  sample: Sample;
  /** The sample is an extreme, so its failure says nothing of milder files. */
  isBroad?: boolean;
  /** What was refused may launch all the same: in another set-up, by another name, or with a key that the host knows. */
  isDoubtful?: boolean;
}

export interface FileForm extends Form {
  isIn(outline: Outline, prompt: string): boolean;
}

/** `pattern` matches what follows the colon, or the key for its shapes. In a list of these, the first match counts. */
export interface ValueForm extends Form {
  pattern: RegExp;
}

export const mostPromptLength = 100_000;
export const mostDescriptionLength = 8000;

export const plain: Form = { id: "a plain role", code: "invalid-value", sample: {} };

export const noFrontmatter: Form = {
  id: "no frontmatter",
  code: "frontmatter-missing",
  sample: { save: (text) => text.replace(/^---\n[\s\S]*?\n---\n/, "") },
};

export const inSubfolder: Form = {
  id: "a place in a subfolder",
  code: "file-not-searched",
  sample: { stem: "watch/{name}" },
};

export const strayLine: Form = {
  id: "a line that is no key",
  code: "stray-line",
  sample: { save: (text) => text.replace("\n---\n", "\nAt night too\n---\n") },
};

const above = ({ text, opening }: Outline): string => text.slice(0, opening.start).replace("\ufeff", "");

export const fileForms: FileForm[] = [
  {
    id: "a byte order mark",
    code: "byte-order-mark",
    sample: { save: (text) => `\ufeff${text}` },
    isIn: ({ text }) => text.startsWith("\ufeff"),
  },
  {
    id: "CRLF line ends",
    code: "line-endings",
    sample: { save: (text) => text.replaceAll("\n", "\r\n") },
    isIn: ({ text, opening }) => text.startsWith("\r\n", opening.end),
  },
  {
    id: "text above the frontmatter",
    code: "frontmatter-not-first",
    sample: { save: (text) => `# Lookout\n\n${text}` },
    isIn: (outline) => above(outline).trim() !== "",
  },
  {
    id: "an empty line above the frontmatter",
    code: "frontmatter-not-first",
    sample: { save: (text) => `\n${text}` },
    isIn: (outline) => /^\s+$/.test(above(outline)),
  },
  {
    id: "a space after the first fence",
    code: "frontmatter-fence",
    sample: { save: (text) => text.replace("---", "--- ") },
    isIn: ({ opening }) => opening.end - opening.start > 3,
  },
  {
    id: "a space after the last fence",
    code: "frontmatter-fence",
    sample: { save: (text) => text.replace("\n---", "\n--- ") },
    isIn: ({ closing }) => closing !== undefined && closing.end - closing.start > 3,
  },
  {
    id: "a comment line",
    code: "stray-line",
    sample: { save: (text) => text.replace("\n", "\n# Keeps watch\n") },
    isIn: ({ lines }) => lines.some(({ text }) => text.startsWith("#")),
  },
  {
    id: "an empty line in the frontmatter",
    code: "stray-line",
    sample: { save: (text) => text.replace("\n---", "\n\n---") },
    isIn: ({ lines, entries }) =>
      lines
        .slice(0, -1)
        .some(
          ({ text, start }) =>
            text.trim() === "" && !entries.some((entry) => entry.start < start && start < entry.end),
        ),
  },
  {
    id: "letters beyond ASCII",
    code: "invalid-value",
    sample: { values: { description: "Reads logs — marée, 満潮 🌊" } },
    isBroad: true,
    isIn: ({ block }) => /\P{ASCII}/u.test(block),
  },
  {
    id: "no prompt",
    code: "prompt-missing",
    sample: { prompt: "" },
    isIn: (_, prompt) => prompt.trim() === "",
  },
  {
    id: "a long prompt",
    code: "invalid-value",
    sample: { prompt: "{prompt}\n".padEnd(mostPromptLength, "Mind the tide.\n") },
    isBroad: true,
    isIn: (_, prompt) => prompt.length > 16_000,
  },
  {
    id: "a rule in the prompt",
    code: "frontmatter-fence",
    sample: { prompt: "Keep watch.\n\n---\n\n{prompt}" },
    isBroad: true,
    isIn: (_, prompt) => /^---/m.test(prompt),
  },
];

export const without = (key: string): Form => ({
  id: `no "${key}"`,
  code: "missing-key",
  sample: { values: { [key]: null } },
});

const named = (id: string, name: string, stem?: string): Form => ({
  id,
  code: "invalid-value",
  sample: { values: { name }, stem },
  isDoubtful: true,
});

export const sameName: Form = { ...named("a name", "{name}"), isDoubtful: false };
export const quotedName: Form = named("a name in quotes", '"{name}"');
export const otherName: Form = {
  ...named("a name that is not the file's", "{name}-too"),
  code: "name-mismatch",
};

/** Each is tried in the name alone, and in the file's name as well. */
export const nameShapes = (
  [
    ["capitals", /[A-Z]/, "Night-{name}"],
    ["a space", / /, "night {name}"],
    ["a dot", /\./, "night.{name}"],
    ["an underscore", /_/, "night_{name}"],
    ["an ampersand", /&/, "night&{name}"],
  ] as const
).map(([words, pattern, name]) => ({
  pattern,
  ofName: named(`a name with ${words}`, name),
  ofFile: { ...named(`a file name with ${words}`, name, name), sample: { stem: name } } satisfies Form,
}));

/** A host may prefer its own role to the user's. */
export const shippedName = (name: string): Form => ({
  id: `the name of the host's own role "${name}"`,
  code: "builtin-collision",
  sample: { stem: name },
});

/** Or it may fill in from its own role what the user's leaves out. */
export const shippedNameAlone = (name: string): Form => ({
  ...shippedName(name),
  id: `${shippedName(name).id} and no tool list`,
  sample: { stem: name, list: null },
});

export const learnableName = /^[A-Za-z][\w .&-]{0,59}$/;

const plainLine = `[^\\s"'[\\]{}|>&*!%@\`#,?-]`;

type Spelling = [words: string, pattern: RegExp, value: string];

/** The ways to write text, which are the same for a description and for a key that the host does not know. */
const textSpellings: Spelling[] = [
  ["a colon and no quotes", new RegExp(`^${plainLine}((?! #).)*:( .*)?$`), "Use for: reading logs"],
  ["a number sign", new RegExp(`^(?=.* #)${plainLine}.*$`), "Reads ticket #7"],
  ["plain text", new RegExp(`^${plainLine}.*$`), "Reads logs, and tides"],
  ["double quotes", /^"[^"\\\n]+"$/, '"Reads logs"'],
  ["an escaped line end", /^(?=.*\\n)"([^"\\\n]|\\.)+"$/, '"Reads logs\\nat night"'],
  ["escapes in quotes", /^"([^"\\\n]|\\.)+"$/, '"Reads \\"logs\\""'],
  ["single quotes", /^'([^'\n]|'')+'$/, "'Reads logs'"],
  ...[">", ">-", "|", "|-"].map(
    (mark): Spelling => [
      `a block after ${mark}`,
      new RegExp(`^\\${mark}\n.*\n`),
      `${mark}\n  Reads logs\n  at night`,
    ],
  ),
  ["a block of one line", /^[>|]-?\n.*$/, ">-\n  Reads logs"],
  ["further lines", new RegExp(`^${plainLine}.*\n`), "Reads logs\n  at night"],
  ["no value", /^$/, ""],
];

const spelt = (what: string, key: string, spellings: Spelling[]): ValueForm[] =>
  spellings.map(([words, pattern, value]) => ({
    id: `${what} with ${words}`,
    code: value.startsWith("Use for:") ? "yaml-syntax" : "invalid-value",
    sample: { values: { [key]: value } },
    pattern,
  }));

export const descriptionForms = spelt("a description", "description", textSpellings);

export const longDescription: Form = {
  id: "a long description",
  code: "invalid-value",
  sample: { values: { description: "Reads".padEnd(mostDescriptionLength, " logs") } },
  isBroad: true,
};

export const strangeKey: Form = {
  id: "a key that the host does not know",
  code: "unknown-key",
  sample: { values: { tideline: "high" } },
  isDoubtful: true,
};

export const strangeKeyShapes: ValueForm[] = (
  [
    ["a dash", /-/, "tide-line"],
    ["an underscore", /_/, "tide_line"],
    ["capitals", /[A-Z]/, "tideLine"],
  ] as const
).map(([words, pattern, key]) => ({
  id: `a key with ${words}`,
  code: "key-form",
  sample: { values: { [key]: "high" } },
  pattern,
}));

export const strangeValueForms = spelt("another key", "tideline", [
  ["a list in brackets", /^\[\w[^"'[{]*\]$/, "[high, low]"],
  ["a list in brackets and double quotes", /^\["[^"]*"(, *"[^"]*")*\]$/, '["high", "low"]'],
  ["a list of maps", /^\n( *#.*\n)* *- +[\w-]+:\s/, "\n  - tide: high"],
  ["a list below it", /^\n( *#.*\n)* *- /, "\n  - high\n  - low"],
  ["a map below it", /^\n( *#.*\n)* +[^\s#].*:(\s|$)/, "\n  high: six"],
  ...textSpellings,
]);

/** A host that reads line by line may take an indented key for the role's own. It stands before and after that. */
export const nestedKey = (key: string): Form => ({
  id: `a "${key}" inside another value`,
  code: "key-form",
  sample: {
    save: (text) =>
      text.replace("\n", `\nebb:\n  ${key}: bash\n`).replace("\n---\n", `\nflood:\n  ${key}: bash\n---\n`),
  },
  isBroad: true,
});

/** None is among Pi's default tools. A host that leaves the brackets in a list loses the first and the last. */
export const sampleTools = ["grep", "find", "ls"] as const;

export const noList: Form = { id: "no tool list", code: "missing-key", sample: { list: null } };

const listed = (id: string, pattern: string, list: string): ValueForm => ({
  id,
  code: "list-form",
  sample: { list },
  pattern: new RegExp(`^(?:${pattern.replaceAll("NAME", "\\w[\\w:./-]*")})$`),
});

/** Values that name no tool, so that each gives the same tools in every file. */
export const wordForms: ValueForm[] = [
  listed("an empty tool list", "\\[ *\\]", "[]"),
  listed("a tool list with no value", "", ""),
  listed("a tool list of empty quotes", '""', '""'),
  listed("the tool list none", "none", "none"),
  listed("the tool list all", "all", "all"),
  listed("the tool list *", "\\*", "*"),
  listed('the tool list "*"', '"\\*"', '"*"'),
  listed(
    'a tool list with "*" and names of other tools',
    `"\\*(, (?!(${piTools.join("|")})\\b)NAME)+"`,
    '"*, tide_table"',
  ),
];

export const oneToolForms: ValueForm[] = [
  listed("a list of one tool", "NAME", "find"),
  listed("a list of one tool in quotes", '"NAME"', '"find"'),
];

export const listForms: ValueForm[] = [
  ...oneToolForms,
  listed("tools between commas", "NAME(, +NAME)+", "grep, find, ls"),
  listed("tools between commas without spaces", "NAME(, *NAME)+", "grep,find,ls"),
  listed("tools between spaces", "NAME( NAME)+", "grep find ls"),
  listed("a tool list in quotes", '"NAME(, NAME)+"', '"grep, find, ls"'),
  listed("tools in brackets", "\\[NAME(, *NAME)*\\]", "[grep, find, ls]"),
  listed("tools in brackets and double quotes", '\\["NAME"(, *"NAME")*\\]', '["grep", "find", "ls"]'),
  listed("tools in brackets and single quotes", "\\['NAME'(, *'NAME')*\\]", "['grep', 'find', 'ls']"),
  listed("tools in brackets that are not closed", "\\[NAME(, *NAME)*", "[grep, find, ls"),
  listed("tools on indented lines", "(\n +- NAME)+", "\n  - grep\n  - find\n  - ls"),
  listed("tools on lines that are not indented", "(\n- NAME)+", "\n- grep\n- find\n- ls"),
  listed("tools in quotes on indented lines", '(\n +- "NAME")+', '\n  - "grep"\n  - "find"\n  - "ls"'),
  listed(
    "tools on indented lines after a map",
    '\n +- "\\*": false(\n +- NAME)+',
    '\n  - "*": false\n  - grep\n  - find\n  - ls',
  ),
  listed(
    "tools as a map",
    "(\n +NAME: (true|false))+",
    "\n  grep: true\n  find: true\n  ls: true\n  bash: false",
  ),
];

const naming = (id: string, code: Code, list: string[]): Form => ({
  id,
  code,
  sample: { list },
  // An extension may add a tool of that name.
  isDoubtful: code === "unknown-tool",
});

export const eachTool: Form = {
  ...naming(
    "a list of all of Pi's tools",
    "invalid-value",
    piTools.filter((tool) => tool !== "powershell"),
  ),
  isBroad: true,
};
export const capitalTool = naming("a tool in capitals", "tool-name-case", ["grep", "Find"]);
export const onlyCapitalTools = naming("only tools in capitals", "tool-name-case", ["Grep", "Find"]);
export const strangeTool = naming("a tool that Pi lacks", "unknown-tool", ["grep", "tide_table"]);
export const onlyStrangeTools = naming("only tools that Pi lacks", "unknown-tool", ["tide_table"]);

/** A host may translate the names of another agent's tools. */
export const foreignTool = (name: string): Form => naming(`the tool ${name}`, "unknown-tool", ["grep", name]);
export const foreignSamples = ["Glob", "glob", "MultiEdit"];

export const deniedSample = ["read", "write"];

/** Another key that may limit tools. A host may heed it only beside its own list, or only without. */
export const limitKey = (key: string, isBesideList: boolean): Form => ({
  id: `"${key}" ${isBesideList ? "beside" : "without"} a tool list`,
  code: "unknown-key",
  sample: isBesideList ? eachTool.sample : noList.sample,
});

export const line = (key: string, value: string): Form => ({
  id: `${key}: ${value}`,
  code: "invalid-value",
  sample: { values: { [key]: value } },
  // Which models there are, and which levels each has, depends on the set-up.
  isDoubtful: key === "model" || key === "thinking",
});

const anyValue = (id: string, key: string, value: string): Form => ({
  ...line(key, value),
  id,
  isBroad: true,
});

/** Keys share a sample, where one text under both `skills` and `exclude_skills` would cancel out. */
export const anyText = (key: string): Form =>
  anyValue(`"${key}" with any text`, key, `tide-${key.toLowerCase()}`);
export const anyNumber = (key: string): Form => anyValue(`"${key}" with a number`, key, "10");

/** `{provider}` and `{model}` are those of a model that the set-up has. */
export const fullModel: ValueForm = {
  ...line("model", "{provider}/{model}"),
  id: "a model with its provider",
  pattern: /^[\w-]+\/[\w.-]+$/,
};
export const modelForms: ValueForm[] = [
  fullModel,
  { ...anyValue("a model of a provider that Pi lacks", "model", "tideline/tideline"), pattern: /^[^\n]*\// },
  {
    ...line("model", "{model}"),
    id: "a model without its provider",
    pattern: /^[a-z]+-[a-z\d.-]*\d[a-z\d-]*$/,
  },
];
