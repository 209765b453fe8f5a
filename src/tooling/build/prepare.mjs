// npm runs this on a git install. With -g it leaves out the dev dependencies that the build needs.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/tsx")) {
  execSync("npm ci --global=false --prefix=. --include=dev --ignore-scripts", { stdio: ["ignore", 2, 2] });
}
execSync("node --import tsx src/tooling/build/main.ts", { stdio: ["ignore", 2, 2] });
