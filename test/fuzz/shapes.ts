// Inputs that are made to be slow. Each shape gives a text of about `size` characters.

/** `piece` again and again; a function gets a new word each time. */
function pump(size, piece) {
  if (typeof piece === "string") return piece.repeat(Math.floor(size / piece.length));
  let text = "";
  for (let count = 0; text.length < size; count++) text += piece(`w${count.toString(36)}`);
  return text;
}

const role = (lines, body = "Go.\n") => `---\nname: r\n${lines}\n---\n${body}`;
const described = (lines, body) => role(`description: Reads\n${lines}`, body);

/** A hundred keys that share the size. */
const keys = (size, value) =>
  Array.from({ length: 100 }, (_, key) => `k${key}: ${value(size / 100)}`).join("\n");

const flowMap = (size) => `{${pump(size, (word) => `${word},`)}}`;

export const roleShapes = {
  "a long line": (size) => role(`description: ${pump(size, "word ")}.`),
  "a long key": (size) => described(`${pump(size, "k")}: v`),
  "blanks before a tab": (size) => role(`description:${pump(size, " ")}a\tb`),
  "blanks before a line separator": (size) => role(`description:${pump(size, " ")}a\u2028b`),
  "blanks in a list item": (size) => described(`tools:\n  -${pump(size, " ")}a\u2028b`),
  "blanks after a name": (size) => described(`tools: read${pump(size, " ")}]`),
  "blank lines": (size) => role(`description: a${pump(size, "\n ")} b`),
  "blank lines in a block": (size) => role(`description: |\n  a${pump(size, "\n")}  b`),
  "carriage returns": (size) => role(`description: a${pump(size, "\r")} b`),
  comments: (size) => described(`tools:${pump(size, "\n  # c")}\n  - Read`),
  "stray lines": (size) => described(pump(size, "a b\n")),
  dashes: (size) => pump(size, "-"),
  quotes: (size) => described(`tools: a${pump(size, `"'`)}a`),
  "an open quotation": (size) => role(`description: "${pump(size, "a\n ")}`),
  "a long quotation": (size) => role(`description: "${pump(size, "a\\n\n ")}"`),
  "quoted names": (size) => described(`tools: ${pump(size, (word) => `"${word}" `)}`),
  "closing brackets": (size) => described(`tools: a${pump(size, "]")}a`),
  "opening brackets": (size) => described(`tools: ${pump(size, "[")}`),
  "deep nesting": (size) => described(`skills: [${pump(size, `${"[".repeat(60)}${"]".repeat(60)},`)}]`),
  "keys below an open brace": (size) => described(`k: {${pump(size / 2, "a")}${pump(size / 2, "\n tools=")}`),
  "many keys": (size) => described(pump(size, (word) => `${word}: 1\n`)),
  "many quoted keys": (size) => described(pump(size, (word) => `"${word} ": 1\n`)),
  "many inner keys": (size) => described(`k:${pump(size, (word) => `\n ${word}:`)}`),
  "a long flow map": (size) => described(`k: ${flowMap(size)}`),
  "long keys in a flow map": (size) =>
    described(`k: {${pump(size, (word) => `${word.padStart(60, "k")},`)}}`),
  "full maps of long keys": (size) =>
    described(`k: [${pump(size, `{${pump(14_900, (word) => `${word.padStart(60, "k")},`)}},`)}]`),
  "many flow maps": (size) => described(`k: [${pump(size, `${flowMap(900)},`)}]`),
  "an ordered map": (size) => described(`k: !!omap [${pump(size, (word) => `${word},`)}]`),
  "a map that is parsed twice": (size) => described(`runner: '${flowMap(size)}'`),
  "many tools": (size) => described(`tools: ${pump(size, (word) => `${word},`)}read`),
  "many tools in a list": (size) => described(`tools:${pump(size, (word) => `\n  - ${word}`)}`),
  "many miscased tools": (size) => described(`tools: ${pump(size, "Read,")}read`),
  "a tool within a tool": (size) => described(`tools: ${pump(size / 2, "a")}, ${pump(size / 4, "a")}`),
  "many denied tools": (size) => {
    const names = pump(size / 4, (word) => `${word},`);
    const lists = ["tools", "deny-tools", "excludeTools", "allowed-tools"];
    return described(lists.map((key) => `${key}: ${names}ls`).join("\n"));
  },
  "many aliases": (size) => described(`k: [${pump(size, (word) => `&${word} a,*${word},`)}]`),
  "aliases of an empty list": (size) =>
    described(`a: &a [${pump(size / 2, "[],")}]\nb: [${pump(size / 2, "*a,")}]`),
  "aliases within an anchor": (size) =>
    described(
      `e: &e []\na: &a [${pump(24, "*e,")}]\nb: [${pump(24, "*a,")}]\n${keys(size / 100, flowMap)}\n# ${pump(size, "c")}`,
    ),
  "stars in broken YAML": (size) => described(keys(size, (part) => `@a *b ${pump(part, "c ")}`)),
  "many faults to repair": (size) => described(keys(size, (part) => `@a ${pump(part, "b ")}`)),
  "faults beside much YAML": (size) =>
    described(
      `tools: [Read]\n${pump(900, (word) => `${word}: @a\n`)}${keys(size - 1000, (part) => pump(part, "\n  a"))}`,
    ),
  "faults above a long prompt": (size) =>
    described(
      keys(0, () => "@a"),
      pump(size * 32, "a\r\n"),
    ),
};

const row = (rest) =>
  `{"version":2,"eventId":"e","turnId":"u","ts":1,"type":"tool_activity","status":"running","phase":"start"${rest}}\n`;

export const logShapes = {
  "many rows": (size) => pump(size, row("")),
  "many turns": (size) => pump(size, (word) => row("").replace('"u"', `"${word}"`)),
  "blank lines": (size) => pump(size, "\n"),
  "broken rows": (size) => pump(size, '{"a"\n'),
  "a line with no end": (size) => pump(size * 32, "a"),
  "blanks before a row": (size) => `${pump(size, " ")}x\n`,
  "a long text": (size) => row(`,"summary":"${pump(size, "é")}"`),
  "many unknown keys": (size) => row(pump(size, (word) => `,"${word}":1`)),
  "deep nesting": (size) => row(`,"tool":${pump(size / 2, "[")}${pump(size / 2, "]")}`),
};

const listing = (roles) => `{"id":1,"output":{"diagnostics":[],"roles":[${roles}{"name":"r"}]}}`;

export const replyShapes = {
  "many roles": (size) => listing(pump(size, (word) => `{"name":"${word}"},`)),
  "many bad roles": (size) => listing(pump(size, "{},")),
  "many tools": (size) => listing(`{"name":"r","tools":[${pump(size, (word) => `"${word}",`)}1]},`),
  "many unknown keys": (size) => `{"id":1${pump(size, (word) => `,"${word}":1`)}}`,
  "deep nesting": (size) => listing(`${pump(size / 2, "[")}${pump(size / 2, "]")},`),
  blanks: (size) => `${pump(size, " ")}x`,
};

const listRequest = (packs) => `{"id":1,"op":"list","input":{"refresh":true,"packs":[${packs}]}}`;

export const requestShapes = {
  "many packs": (size) => listRequest(`${pump(size, '{"register":[]},')}{}`),
  "many bad packs": (size) => listRequest(`${pump(size, "1,")}1`),
  "many unknown keys": replyShapes["many unknown keys"],
  "deep nesting": (size) => listRequest(`${pump(size / 2, "[")}${pump(size / 2, "]")}`),
  blanks: replyShapes.blanks,
};
