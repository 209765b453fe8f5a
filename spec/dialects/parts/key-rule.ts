/** What a dialect's schema says about one frontmatter key, in the form that the checker reads. */
export interface KeyRule {
  /** A `structure` is anything else; its value is not compared. */
  type: "text" | "names" | "flag" | "choice" | "integer" | "structure";
  values?: string[];
  minimum?: number;
  maximum?: number;
  /** For `names`, the pattern of each item. */
  pattern?: string;
  /** What the pattern allows, in words. */
  expected?: string;
  unique?: boolean;
  nullable?: boolean;
  default?: unknown;
}

export interface DialectKeys {
  keys: Record<string, KeyRule>;
  required: string[];
  /** Whether an unknown key makes the host refuse the role. */
  closed: boolean;
}

/** The `$comment` that marks a string as a comma-separated list. */
export const commaListMark = "Names separated by commas.";
