#!/usr/bin/env node
import module from "node:module";
import { join } from "node:path";

// Compiling is a large part of a short run. The cache covers only what loads after this call; Node 20 has none.
module.enableCompileCache?.(join(import.meta.dirname, "../node_modules/.cache/rolecall/own-code"));
await import("./program.ts");
