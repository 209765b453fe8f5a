// A gate is a script that runs rolecall before npm publishes. With `ignore-scripts`, npm runs none, and says nothing.
import { join } from "node:path";
import { parse } from "ini";
import picomatch from "picomatch";
import type { Finding } from "../../base/diagnostics/finding.ts";
import type { JsonText } from "../../base/diagnostics/json-source.ts";
import { pathBelow, peekJson, peekText, selfAndAncestors } from "../../base/files/paths.ts";
import type { JsonObject } from "../../base/json.ts";
import { runBeforePublishing, stringsAt } from "./read-manifest.ts";

/** The script that is the package's gate, itself or through the scripts that it runs. */
function gateOf(manifest: JsonObject): string | undefined {
  const scripts = new Map(Object.entries(Object(manifest.scripts)));
  function runsRolecall(name: string, callers: string[]): boolean {
    const script = String(scripts.get(name) ?? "");
    const called = [
      ...script.matchAll(/\b(?:npm|pnpm|yarn|bun) +(?:(?:run(?:-script)?|-\S+) +)*([\w:.-]+)/g),
    ];
    return (
      /\brolecall\s+(test|check|compat|compare)\b/.test(script) ||
      called.some(([, next = ""]) => !callers.includes(next) && runsRolecall(next, [...callers, next]))
    );
  }
  return runBeforePublishing.find((name) => runsRolecall(name, [name]));
}

/** In a workspace, npm reads the root's file and ignores the package's own. */
function projectNpmrc(folder: string): string {
  const root = selfAndAncestors(folder)
    .slice(1)
    .find((above) => {
      const manifest = peekJson(join(above, "package.json")) ?? {};
      const patterns = [...stringsAt(manifest, "workspaces"), ...stringsAt(manifest, "workspaces.packages")];
      return patterns.some((pattern) =>
        picomatch.isMatch(pathBelow(above, folder) ?? "", pattern.replace(/\/$/, "")),
      );
    });
  return join(root ?? folder, ".npmrc");
}

export function skippedGate(folder: string, manifest: JsonObject, json: JsonText, home: string): Finding[] {
  const gate = gateOf(manifest);
  // A gate that is running has not been skipped.
  if (!gate || manifest.private === true || process.env.npm_lifecycle_event === gate) return [];
  const setting = [projectNpmrc(folder), join(home, ".npmrc")]
    .map((file) => ({ file, value: parse(peekText(file) ?? "")["ignore-scripts"] }))
    .find(({ value }) => value !== undefined);
  if (setting?.value !== true) return [];
  return [
    {
      code: "gate-skipped",
      ...json.spanAt(["scripts", gate]),
      cause: `npm publish will not run this gate, because ${pathBelow(folder, setting.file) ?? setting.file} sets ignore-scripts.`,
      hint: `Publish with "npm run ${gate} && npm publish", or with "npm publish --ignore-scripts=false".`,
    },
  ];
}
