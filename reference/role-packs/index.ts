// The public entry of the `role-packs` profile.
export { herdrConfigTables } from "../generated/herdr-config.ts";
export { validateHerdrConfig } from "../generated/validators/herdr-config.ts";
export { validatePackManifest } from "../generated/validators/pack-manifest.ts";
