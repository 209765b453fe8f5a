#!/usr/bin/env node
import module from "node:module";

// Compiling is a large part of a short run. The cache covers only what loads after this call; Node 20 has none.
module.enableCompileCache?.();
await import("./program.ts");
