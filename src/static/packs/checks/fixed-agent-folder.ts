import { piPackageName } from "../../../../spec/pi.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { pathBelow } from "../../../base/files/paths.ts";
import { extensionTexts, withoutCommentLines } from "../../../base/installed/extension-texts.ts";
import { resourcesOf } from "../../../base/installed/pi-resources.ts";
import type { PackToCheck } from "./index.ts";
/** It only warns, as this is read from the extension's text. */
export function fixedAgentFolder({ pack: { folder, copied }, json }: PackToCheck): Finding[] {
  if (copied.length === 0) return [];
  const entries = resourcesOf("extensions", { folder }).map(({ path }) => path);
  const texts = [...extensionTexts(entries)].map(([file, text]) => ({
    file,
    code: withoutCommentLines(text),
  }));
  const fixed = texts.find(({ code }) => /\.pi(\/|["'`],\s*["'`])agent["'`/]/.test(code));
  if (!fixed || texts.some(({ code }) => /getAgentDir|PI_CODING_AGENT_DIR/.test(code))) return [];
  return [
    {
      code: "fixed-agent-folder",
      ...json.spanAt(["pi", "extensions"]),
      cause: `${pathBelow(folder, fixed.file)} appears to copy the roles below ~/.pi/agent, where no host looks if the user sets PI_CODING_AGENT_DIR.`,
      hint: `Ask Pi for the folder, with getAgentDir() from ${piPackageName}.`,
    },
  ];
}
