import fc from "fast-check";

const often = (weight, arbitrary) => ({ weight, arbitrary });
const pick = (...values) => fc.constantFrom(...values);
const mostly = (usual, ...odd) => fc.oneof(often(6, fc.constant(usual)), often(1, pick(...odd)));
const maybe = (arbitrary, absentOneIn) => fc.option(arbitrary, { freq: absentOneIn, nil: undefined });

const words = fc.array(
  fc.oneof(
    often(
      8,
      pick("Reads", "logs", "and", "reviews", "code", "café", "日本語", "🙂", "it's", "a,b", "50%", "C#"),
    ),
    often(
      1,
      pick(
        "for:",
        "#7",
        "# note",
        '"quoted"',
        "[draft]",
        "{x}",
        "*all*",
        "&",
        "http://a.b/c",
        "\\n",
        "42",
        "true",
        "`ls`",
        "@me",
      ),
    ),
  ),
  { minLength: 1, maxLength: 6 },
);

const prose = fc.tuple(words, fc.nat(15)).map(([parts, form]) => {
  const text = parts.join(" ");
  const below = parts.map((part) => `\n  ${part}`).join("");
  const forms = [
    JSON.stringify(text),
    `'${text.replaceAll("'", "''")}'`,
    `"${text}"`,
    `>${below}`,
    `>-${below}\n\n  more\n    deeper`,
    `|${below}`,
    `|-${below}`,
    `${text}${below}`,
    below,
  ];
  return forms[form] ?? text;
});

const toolNames = fc.array(
  fc.oneof(
    often(8, pick("read", "grep", "find", "ls", "bash", "write", "edit")),
    often(
      1,
      pick("Read", "Glob", "telescope", "all", "*", "none", "mcp:docs", "ext:web", "Bash(git:*)", "subagent"),
    ),
  ),
  { maxLength: 4 },
);

const list = fc.tuple(toolNames, fc.nat(21)).map(([names, form]) => {
  const quoted = names.map((name) => `"${name}"`);
  const dashes = (indent, items, tail = "") => items.map((item) => `\n${indent}- ${item}${tail}`).join("");
  const forms = [
    names.join(","),
    names.join(" "),
    `${names.join(", ")},`,
    `${names.join(", ")} # enough`,
    `"${names.join(", ")}"`,
    quoted.join(", "),
    `[${names.join(", ")}]`,
    `[${quoted.join(", ")}]`,
    `[${names.join(", ")}`,
    `[\n  ${names.join(",\n  ")}\n  ]`,
    dashes("  ", names),
    dashes("", names),
    dashes("    ", quoted),
    dashes("  ", names, " # why"),
    `\n  # the least\n${dashes("  ", names)}`,
    dashes("\t", names),
    `\n  write: false\n  read: true`,
    `>-\n  ${names.join(",\n  ")}`,
  ];
  return forms[form] ?? names.join(", ");
});

const flag = pick("true", "false", "true", "false", "True", "yes", "no", '"true"', "false # off", "");
const entry = (keys, value) => fc.tuple(pick(...keys), value);

const extra = fc.oneof(
  entry(
    ["spawning", "auto-exit", "disable-model-invocation", "enabled", "async", "advertise", "inheritSkills"],
    flag,
  ),
  entry(
    ["allowed-tools", "Tools", "disallowedTools", "deny-tools", "excludeTools", "disallowed_tools", "skills"],
    list,
  ),
  entry(["model"], pick("sonnet", "anthropic/claude-sonnet-4-5", '"opus"', "")),
  entry(["thinking"], pick("low", "High", "hihg", "off")),
  entry(["color", "mode", "descripton", "version"], pick("blue", "#ff0000", "1.0", "subagent")),
  entry(["timeoutMs", "max_turns"], pick("1000", "0", "1.5", "10s", "")),
  pick(
    ["package", "My Team"],
    ["package", "!!"],
    ["cli", "claude"],
    ["fallbackModels", "a/b"],
    ["outputMode", "file"],
    ["acceptance", "checked"],
    ["acceptance", "always"],
    ["toolBudget", '{"hard": 5}'],
    ["toolBudget", "5"],
    ["permission", "\n  edit: deny"],
    ["permissions", "\n  bash: ask"],
    ["runner", "\n  type: external-cli\n  command: run"],
    ["runner", "docker"],
    ["metadata", "\n  tools: bash\n  name: inner"],
  ),
);

const keyForm = fc.oneof(
  often(24, fc.constant("K: ")),
  often(1, pick("K:", "K : ", " K: ", '"K": ', "K:\t", "K:   ", "# K: ")),
);

/** Role files as people write them, slips included. `NAME` stands for the file's name. */
export const roleText = fc
  .record({
    name: maybe(
      mostly("NAME", '"NAME"', "'NAME'", "NAME # short", "Other NAME", "team:NAME", "NAME  ", '" NAME "', ""),
      10,
    ),
    description: maybe(prose, 12),
    tools: maybe(list, 5),
    extras: fc.array(extra, { maxLength: 2 }),
    second: fc.oneof(
      often(20, fc.constant([])),
      often(
        1,
        list.map((value) => [["tools", value]]),
      ),
    ),
    keyForms: fc.array(keyForm, { minLength: 6, maxLength: 6 }),
    rotation: mostly(0, 1, 2),
    between: mostly("\n", "\n\n", "\n# a comment\n", " \n"),
    opening: fc.oneof(
      often(10, fc.constant("---\n")),
      often(1, pick("\ufeff---\n", "\n---\n", "# Title\n\n---\n", "--- \n", "----\n", "", "---\n\n")),
    ),
    closing: fc.oneof(
      often(12, fc.constant("\n---\n")),
      often(1, pick("\n", "\n--- \n", "\n----\n", "\n...\n", "\nand so on\n---\n", "\n---")),
    ),
    body: mostly("Do the task.\n", "", "One.\n\n---\n\ntools: bash\n"),
    lineEnd: fc.oneof(
      often(20, fc.constant("\n")),
      often(2, fc.constant("\r\n")),
      often(1, fc.constant("\r")),
    ),
  })
  .map(
    ({
      name,
      description,
      tools,
      extras,
      second,
      keyForms,
      rotation,
      between,
      opening,
      closing,
      body,
      lineEnd,
    }) => {
      const lines = [["name", name], ["description", description], ["tools", tools], ...extras, ...second]
        .filter(([, value]) => value !== undefined)
        .map(([key, value], index) => `${keyForms[index].replace("K", key)}${value}`.replace(": \n", ":\n"));
      const block = [...lines.slice(rotation), ...lines.slice(0, rotation)].join(between);
      return `${opening}${block}${closing}${body}`.replaceAll("\n", lineEnd);
    },
  );
