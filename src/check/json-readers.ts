// All that parses JSON with positions, loaded on demand. One entry, as each further one would cut the code that
// starts `check` into more files.
export { refusedSettings } from "./catalog/refused-settings.ts";
export { directConfigFindings, directConfigReading } from "./direct/direct-config-findings.ts";
export { herdrConfigFindings, herdrConfigReading } from "./direct/herdr-config-findings.ts";
export { checkJsonFiles } from "./direct/json-files.ts";
export { requestFindings } from "./direct/request-findings.ts";
export { checkOtherFiles } from "./kinds/other.ts";
export { readManifest } from "./pack/read-manifest.ts";
