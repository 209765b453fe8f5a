import { upgrades } from "../../../../spec/upgrades.ts";
import { locator } from "../../../base/formats/position.ts";
import type { Plan } from "../plan.ts";

const library = upgrades.direct.host;

const importLine = new RegExp(`^import \\{ *loadRoles *\\} from (["'])${library}\\1`, "m");

/** Looking a Role up and throwing without it: the one use that `findRole` replaces exactly. */
const lookUp =
  /^(?<indent>[ \t]*)const (?<role>\w+) = loadRoles\(\)\.find\(\(?(?<each>\w+)\)? => \k<each>\.name === (?<name>"[^"\n]*"|'[^'\n]*')\);(?<lineEnd>\r?\n)[ \t]*if \(!\k<role>\) throw new Error\((?:"[^"\n]*"|'[^'\n]*'|`[^`\n]*`)\);(?!\s*else\b)/m;

/** Rewrites that use where it is the file's only one, and reports every other. */
export function planLoadRoles(path: string, plan: Plan): void {
  const { text = "", fault, decoded = text } = plan.read(path);
  if (!decoded.includes(`"${library}"`) && !decoded.includes(`'${library}'`)) return;
  const locate = locator(decoded);
  const uses = [...decoded.matchAll(/\bloadRoles\b/g)].map(({ index }) => locate(index).line);
  const { indent, role, name, lineEnd } = lookUp.exec(text)?.groups ?? {};
  if (!fault && role && uses.length === 2 && importLine.test(text) && !/\b(catalog|findRole)\b/.test(text)) {
    const lines = [
      "const catalog = loadRoleCatalog();",
      `const ${role} = findRole(catalog, ${name});`,
      "for (const error of catalog.errors) console.warn(error.message);",
    ];
    const after = text
      .replace(importLine, (line) => line.replace("loadRoles", "findRole, loadRoleCatalog"))
      .replace(lookUp, () => lines.map((line) => indent + line).join(lineEnd));
    plan.rewrite(path, { before: text, after });
    const message = "Replaces loadRoles with loadRoleCatalog and findRole, which throws an error of its own.";
    plan.say("change", path, message, uses[1]);
    return;
  }
  const message = "loadRoles is removed. Use loadRoleCatalog().roles for all Roles, and findRole for one.";
  for (const line of new Set(uses)) plan.say("decision", path, message, line);
}
