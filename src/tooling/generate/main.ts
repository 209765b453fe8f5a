import { packagePath } from "../../package-root.ts";
import { committedFolders, generateAll, staleFiles, writeGenerated } from "./generate-all.ts";

const root = packagePath();
const files = await generateAll(root);

if (process.argv.includes("--check")) {
  const stale = staleFiles(root, files, committedFolders);
  for (const path of stale) console.error(`${path} is stale. Run: npm run generate`);
  process.exitCode = stale.length > 0 ? 1 : 0;
} else {
  writeGenerated(root, files);
}
