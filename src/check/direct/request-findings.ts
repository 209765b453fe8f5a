import {
  contractRequestRules,
  type RequestRules,
  requestProblems,
} from "../../../reference/direct-tasks/request-problems.ts";
import { directRequest26Tables } from "../../../reference/generated/direct-request-26.ts";
import { directRequest27LaterTables } from "../../../reference/generated/direct-request-27-later.ts";
import { validateDirectRequest26 } from "../../../reference/generated/validators/direct-request-26.ts";
import { validateDirectRequest27Later } from "../../../reference/generated/validators/direct-request-27-later.ts";
import type { Host } from "../../descriptions/resolve-host.ts";
import { isObject } from "../../json.ts";
import { didYouMean } from "../suggest.ts";
import type { JsonFinding } from "./json-files.ts";

const rules: Record<NonNullable<Host["requestFormat"]>, RequestRules> = {
  "direct-request-26": { validate: validateDirectRequest26, keys: directRequest26Tables.keys },
  "direct-request": contractRequestRules,
  "direct-request-27-later": {
    validate: validateDirectRequest27Later,
    keys: directRequest27LaterTables.keys,
  },
};

export function requestFindings(request: unknown, { requestFormat = "direct-request" }: Host): JsonFinding[] {
  if (isObject(request) && request.mode === "isolated") {
    const cause = 'Mode "isolated" is outside the contract, so this request was not checked.';
    return [{ code: "request-isolated", path: ["mode"], cause }];
  }
  return requestProblems(request, rules[requestFormat]).map(({ path, message, expectedKeys }) => {
    const key = String(path.at(-1));
    return {
      code: key === "access" && !expectedKeys ? "request-access" : "request-invalid",
      path,
      isAboutKey: expectedKeys !== undefined,
      cause: message,
      effect: "refuse the request and launch nothing",
      hint: expectedKeys && (didYouMean(key, expectedKeys).trim() || "Remove it."),
    };
  });
}
