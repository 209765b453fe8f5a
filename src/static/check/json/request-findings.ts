import {
  contractRequestRules,
  directRequest26Tables,
  directRequest27LaterTables,
  type RequestRules,
  requestProblems,
  validateDirectRequest26,
  validateDirectRequest27Later,
} from "../../../../reference/direct-tasks/index.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { isObject } from "../../../base/json.ts";
import { didYouMean } from "../../../base/suggest.ts";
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
  const otherModes = requestFormat === "direct-request-27-later" ? ["isolated", "workspace"] : ["isolated"];
  if (isObject(request) && typeof request.mode === "string" && otherModes.includes(request.mode)) {
    const cause = `Mode "${request.mode}" is outside the contract, so this request was not checked.`;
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
