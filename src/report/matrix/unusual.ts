// The cases whose input few users would ever give. A failure of one counts all the same, but is listed later.
import type { CaseResult } from "../../../spec/generated/test-report.ts";

/** By requirement. Any other case is ordinary, such as a YAML list, a file saved on Windows or a model's error. */
export const unusualCases: Record<string, string[]> = {
  "catalog/valid-roles-listed": ["name-of-an-object-property"],
  "catalog/errors-isolated": ["binary-file", "dangling-link", "folder-named-like-a-role"],
  "catalog/tool-limit-kept": [
    "flow-list-on-several-lines",
    "value-on-next-line",
    "quoted-key",
    "space-before-colon",
    "map-of-switches",
    "wider-list-in-a-comment",
    "nested-key-of-the-same-name",
    "dashes-inside-a-value",
    "blank-line-above-frontmatter",
    "unclosed-frontmatter",
    "saved-as-utf16",
    "saved-with-bom",
    "unread-override",
    "pattern",
    "pattern-that-matches-nothing",
  ],
  "catalog/tool-list-read": ["quoted-text", "trailing-comma", "wrapped-line"],
  "catalog/dropped-files-named": ["space-after-fences", "utf16", "dangling-link"],
  "catalog/every-location-read": ["file-in-place-of-a-folder"],
  "catalog/launch-as-listed": ["listing-of-a-pattern"],
  "delegation/task-arrives": [
    "starts-like-a-flag",
    "starts-like-a-file",
    "mentions-a-placeholder",
    "previous-answer-is-literal",
  ],
  "delegation/limit-beside-other-keys": ["only-an-unknown-tool", "refused-override"],
  "delegation/answer-arrives": ["after-an-empty-block", "in-a-middle-block"],
  "delegation/answer-whole": ["one-long-line"],
  "delegation/answer-not-held-up": ["helper-shares-its-output", "child-never-exits", "child-prints-noise"],
  "delegation/child-stops-with-parent": ["abort-of-a-deaf-child", "abort-as-the-child-starts"],
  "delegation/stop-ends-child": ["deaf-child", "as-it-starts"],
  "delegation/message-arrives": ["as-the-child-starts"],
  "delegation/agent-folder-followed": ["space-and-quote"],
  "delegation/pi-survives": ["many-aborts"],
};

const ids = new Set(
  Object.entries(unusualCases).flatMap(([requirement, names]) =>
    names.map((name) => `${requirement}/${name}`),
  ),
);

export const isUnusual = ({ id, origin }: CaseResult): boolean =>
  ids.has(id) || origin === "boundary" || origin === "random";
