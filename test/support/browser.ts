import { createRequire } from "node:module";

const require = createRequire(new URL("../report-tools/package.json", import.meta.url));

export function openBrowser(executablePath) {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return require("playwright-core").chromium.launch({ executablePath, args });
}
