import { mutatedBytes } from "./random.ts";

const words = ["read", "grep", "ls", "bash", "r", "low", "all", "none"];
const oddWords = [
  ...[
    "Read",
    "*",
    "true",
    "False",
    "null",
    "~",
    "007",
    "1.5",
    "0x1f",
    ".nan",
    "",
    "a b",
    "é",
    "/x",
    "mcp:docs",
  ],
  ...["a: b", "a #b", "it's", "-bash", "__proto__", "toString", "&a x", "*a", "&a [*a]", "!!binary aGk="],
  ...["!!set {a}", "!!timestamp 2001-01-01", "{toString: 1}", "[[a]]", '"\\0"', "builtin:mcp"],
];
const oddKeys = [
  "tools",
  "Tools",
  "allowed-tools",
  "deny_tool",
  "blockedTools",
  "__proto__",
  "constructor",
  "<<",
  "cli",
  "isolation",
  "x",
];
const keyForms = ["K:", "K : ", " K: ", '"K": ', "K:\t", "# K: ", "? K\n: ", "K= ", "&a K: "];
const openings = ["\ufeff---\n", "\n---\n", "--- \n", "----\n", "", "---\n\n", "---"];
const closings = [
  "\n",
  "\n--- \n",
  "\n----\n",
  "\n...\n",
  "\n---",
  "\n---\n\n",
  "\n---\nGo.\n---\ntools: bash\n",
];
const tokens = [
  ..."[]{}\"'#:,-|>*&!?%@`\\",
  "---",
  "\n---\n",
  ": ",
  "\n  ",
  "\n- ",
  " #",
  "\ntools: ",
  "*a",
  "&a ",
];

const valueForms = [
  (items) => `[${items.join(", ")}]`,
  (items) => `[${items.map((item) => JSON.stringify(item))}]`,
  (items) => items.map((item) => `\n  - ${item}`).join(""),
  (items) => items.map((item) => `\n- '${item}' # why`).join(""),
  (items) => items.map((item) => `\n  ${item}: deny`).join(""),
  (items) => `{${items.join(": ")}}`,
  (items) => `"${items.join(", ")}"`,
  (items) => `>-\n  ${items.join("\n\n   ")}`,
  (items) => `|\n  ${items.join("\n  ")}`,
  (items) => items.join("\n  "),
  (items) => `${items.join(" ")} # few`,
];

/** Makes the bytes of short role files with a dialect's keys: some valid, most with a slip or worse. */
export function roleBytes(random, { keys, required, parser }) {
  const word = () => random.pick(random.oneIn(8) ? oddWords : words);
  const value = (key) => {
    const rule = keys.get(key);
    const items = [word(), ...random.upTo(rule?.type === "names" ? 2 : 0, word)];
    if (random.oneIn(8)) return random.pick(valueForms)(items);
    if (rule?.type === "flag") return random.pick(["true", "false", items[0]]);
    if (rule?.type === "choice") return random.pick([...rule.values, items[0]]);
    if (key === "extensions" || (key === "skills" && !random.oneIn(4))) return "[]";
    return rule?.type === "names" && parser.lists === "array" ? `[${items}]` : items.join(", ");
  };
  const extra = () => random.pick(random.oneIn(3) ? oddKeys : [...keys.keys()]);
  // The YAML library's time goes by the line, and most faults need only one.
  const chosen = random.oneIn(4)
    ? [...new Set([...required, "tools"]), ...random.upTo(2, extra)].filter(() => !random.oneIn(20))
    : [random.oneIn(2) ? "tools" : extra()];
  const lines = chosen.map(
    (key) => (random.oneIn(20) ? random.pick(keyForms).replace("K", key) : `${key}: `) + value(key),
  );
  const opening = random.oneIn(20) ? random.pick(openings) : "---\n";
  const text = opening + lines.join("\n") + (random.oneIn(12) ? random.pick(closings) : "\n---\nGo.\n");
  return mutatedBytes(
    random,
    random.oneIn(20) ? text.replaceAll("\n", random.pick(["\r\n", "\r"])) : text,
    tokens,
  );
}
