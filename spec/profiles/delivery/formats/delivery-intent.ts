export { DeliveryIntent as default } from "../record-parts.ts";
