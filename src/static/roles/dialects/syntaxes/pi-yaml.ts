import { locator } from "../../../../base/formats/position.ts";
import { isObject } from "../../../../base/json.ts";
import { readYaml } from "../yaml.ts";
import { type Syntax, splitAtFences, withLineFeeds } from "./syntax.ts";

/** Pi's own `parseFrontmatter`: real YAML, after the byte order mark and line ends are normalised. */
export const piYaml: Syntax = {
  isTyped: true,
  toleratesMark: true,
  lineEnds: ["\n", "\r\n", "\r"],
  read(text) {
    const parts = splitAtFences(withLineFeeds(text.replace(/^\ufeff/, ""), /\r\n?/g, /[\r\n]---/), 3);
    if (!parts) return undefined;
    const { value, error } = readYaml(parts.block);
    return {
      ...parts,
      fields: new Map(isObject(value) ? Object.entries(value) : []),
      error: error && {
        message: error.message,
        line: locator(parts.block)(error.offset).line,
      },
    };
  },
};
