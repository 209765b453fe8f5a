import { validatePackManifest } from "../../../../reference/role-packs/index.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { describeProblems } from "../../../base/formats/schema-problems.ts";
import { groupBy } from "../../../base/group-by.ts";
import { stepsOf } from "../../../base/json-pointer.ts";
import type { PackToCheck } from "./index.ts";

export function manifestInvalid({ pack, json }: PackToCheck): Finding[] {
  if (validatePackManifest(pack.manifest)) return [];
  const byPlace = groupBy(validatePackManifest.errors ?? [], ({ instancePath }) => instancePath);
  return [...byPlace].map(([pointer, problems]) => {
    // Only npm insists on a name and a version.
    const isHarmless =
      pack.manifest.private === true && problems.every(({ keyword }) => keyword === "required");
    return {
      code: "manifest-invalid",
      ...(isHarmless && { severity: "warning" }),
      ...json.spanAt(stepsOf(pointer)),
      cause: `In package.json, ${describeProblems(problems)}`,
    };
  });
}
