/** A rule of a format that JSON Schema cannot express. Its id is the format's name, a slash and its own. */
export interface FormatRule {
  id: string;
  text: string;
}

const utf16Lengths = (format: string): FormatRule => ({
  id: `${format}/utf-16-lengths`,
  text: "The length of a text is counted in UTF-16 units, where `maxLength` counts characters.",
});

/** With its schema, these are all that the reference holds a value to. */
export const formatRules: FormatRule[] = [
  {
    id: "role-frontmatter/empty-is-absent",
    text: "A key whose value is null or empty is read as absent, unless it is `spawning`, `persistent` or a tool limit.",
  },
  { id: "role-frontmatter/numbers-are-text", text: "A number is read as the text that was written." },
  {
    id: "strict-role/mcps-differ-trimmed",
    text: "The entries of `mcps` still differ once the white space around them is dropped.",
  },
  { id: "strict-role/prompt-required", text: "The text below the frontmatter is not blank." },
  { id: "direct-request/continues-once", text: "No two tasks have the same `continueFrom`." },
  {
    id: "direct-config/max-exceeds-idle",
    text: "`timeout.maxMinutes` is greater than `timeout.idleMinutes`, counting their defaults.",
  },
  { id: "direct-config/file-size", text: "The file has at most 64 KiB." },
  {
    id: "herdr-config/candidates-differ-trimmed",
    text: "The candidates of one kind of task still differ once the white space around them is dropped.",
  },
  ...["turn-started-event", "tool-activity-event", "completion-event", "process-exited-event"].map(
    utf16Lengths,
  ),
];
