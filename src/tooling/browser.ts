import { createRequire } from "node:module";
import { packagePath } from "../package-root.ts";

const require = createRequire(packagePath("test/report-tools/package.json"));

/** What the tooling uses of Playwright, whose own types are installed apart from ours. */
interface Browser {
  newPage(options: { viewport: { width: number; height: number } }): Promise<{
    goto(url: string): Promise<unknown>;
    screenshot(options: { path: string }): Promise<unknown>;
  }>;
  close(): Promise<void>;
}

export function openBrowser(executablePath: string): Promise<Browser> {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return require("playwright-core").chromium.launch({ executablePath, args });
}
