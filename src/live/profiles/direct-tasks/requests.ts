import jsonpointer from "jsonpointer";
import type { Given } from "../../../../spec/generated/case-file.ts";
import type { JsonObject } from "../../../base/json.ts";

export function givenRequest({ directRequest }: Given): unknown {
  if (!directRequest) throw new Error('The step "sendRequest" needs given.directRequest.');
  const request = structuredClone(directRequest.value);
  const { set = {}, remove = [], instead } = directRequest.fault ?? {};
  if (instead !== undefined) return instead;
  for (const [pointer, value] of Object.entries(set)) jsonpointer.set(request, pointer, value);
  for (const pointer of remove) jsonpointer.set(request, pointer, undefined);
  return request;
}

/** Completes a request that states only what its case is about. */
export function filledRequest(request: JsonObject): JsonObject {
  const filled = (task: JsonObject, index: number): JsonObject => ({
    role: "scout",
    name: `Step ${index + 1}`,
    access: "read",
    ...task,
  });
  const key = ["tasks", "chain"].find((each) => each in request);
  return {
    mode: "direct",
    ...(key ? { [key]: (request[key] as JsonObject[]).map(filled) } : filled(request, 0)),
  };
}
