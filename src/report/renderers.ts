import type { CheckReport } from "../../spec/generated/check-report.ts";
import type { RolesReport } from "../../spec/generated/roles-report.ts";
import { printableJson } from "../printable.ts";
import { checkText } from "./check-text.ts";
import type { Colors } from "./diagnostics-text.ts";
import { githubAnnotations } from "./github-annotations.ts";
import { rolesText } from "./roles-text.ts";
import { sarif } from "./sarif.ts";

/** By the name that `--format` takes. */
export type Renderers<Report> = Record<string, (report: Report, colors: Colors) => string>;

export const checkRenderers: Renderers<CheckReport> = {
  text: checkText,
  json: printableJson,
  sarif,
  github: githubAnnotations,
};

export const rolesRenderers: Renderers<RolesReport> = { text: rolesText, json: printableJson };
