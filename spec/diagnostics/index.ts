import { artifactCodes } from "./artifacts.ts";
import { catalogCodes } from "./catalog.ts";
import { directCodes } from "./direct.ts";
import type { Explanation } from "./explanation.ts";
import { fileCodes } from "./files.ts";
import { frontmatterCodes } from "./frontmatter.ts";
import { keyCodes } from "./keys.ts";
import { packCodes } from "./packs.ts";
import { referenceCodes } from "./references.ts";
import { toolCodes } from "./tools.ts";

const codes = {
  ...fileCodes,
  ...frontmatterCodes,
  ...keyCodes,
  ...toolCodes,
  ...referenceCodes,
  ...catalogCodes,
  ...packCodes,
  ...directCodes,
  ...artifactCodes,
};

/** A code without an explanation does not compile. */
export type Code = keyof typeof codes;

export const explanations: Record<Code, Explanation> = codes;

export function isCode(code: string): code is Code {
  return Object.hasOwn(explanations, code);
}
