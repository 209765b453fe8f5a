import type { ExampleFile, ExampleFiles, Explanation } from "../../spec/diagnostics/explanation.ts";

/** The blocks of one explanation. The manual and `rolecall explain` show the same Markdown. */
export function explanationBlocks(
  code: string,
  { severity, summary, reason, fixable, command, bad, good }: Explanation,
): string[] {
  return [
    `## ${code}`,
    `${summary} ${reason}`,
    `Usual severity: ${severity}.${fixable ? " `--fix` repairs it where that is safe." : ""} Seen with \`rolecall ${command}\`.`,
    ...exampleBlocks("Bad", bad, good),
    ...exampleBlocks("Good", good, bad),
  ];
}

/** The files that set this example apart from the other; all of them where it only lacks one. */
function exampleBlocks(label: string, files: ExampleFiles, other: ExampleFiles): string[] {
  const differing = Object.entries(files).filter(([path, file]) => file !== other[path]);
  return (differing.length > 0 ? differing : Object.entries(files)).flatMap(([path, file]) => {
    const { note, text } = described(file);
    const heading = `${label}: \`${path}\`${note && `, ${note}`}`;
    return text
      ? [heading, `\`\`\`${path.split(".").at(-1)}\n${text.replace(/[\r\ufeff]/g, "").trimEnd()}\n\`\`\``]
      : [heading];
  });
}

function described(file: ExampleFile): { note: string; text?: string } {
  if (typeof file === "string") {
    const note =
      file === ""
        ? "empty"
        : file.startsWith("\ufeff")
          ? "with a byte order mark"
          : file.includes("\r")
            ? "with CRLF line ends"
            : "";
    return { note, text: file };
  }
  if ("linkTo" in file) return { note: `a link to \`${file.linkTo}\`, which does not exist` };
  if ("times" in file) return { note: `\`${file.text}\` ${file.times} times` };
  return { note: "encoding" in file ? `saved as ${file.encoding}` : "read-only", text: file.text };
}
