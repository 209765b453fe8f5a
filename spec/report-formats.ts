/** What `--format` takes on `test` and `report`. */
export const testFormats = ["text", "json", "junit", "markdown", "html"] as const;

export const compatFormats = ["text", "json", "sarif", "github"] as const;
