import { validateDeliveryRecords } from "../../../../spec/generated/validators/delivery-records.ts";
import { describeProblems } from "../../../base/formats/schema-problems.ts";
import { isObject, type JsonObject, parseObject } from "../../../base/json.ts";

export const jsonLines = (text: string): JsonObject[] => text.split("\n").map(parseObject).filter(isObject);

/** Why these records, by their kind, are not what a host may write. */
export function invalidRecords(records: Record<string, unknown[]>): string[] {
  return validateDeliveryRecords(records) ? [] : [describeProblems(validateDeliveryRecords.errors ?? [])];
}
