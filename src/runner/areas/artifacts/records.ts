import { validateDeliveryRecords } from "../../../../spec/generated/validators/delivery-records.ts";
import { describeProblems } from "../../../formats/schema-problems.ts";

/** Why these records, by their kind, are not what a host may write. */
export function invalidRecords(records: Record<string, unknown[]>): string[] {
  return validateDeliveryRecords(records) ? [] : [describeProblems(validateDeliveryRecords.errors ?? [])];
}
