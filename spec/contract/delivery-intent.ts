export { DeliveryIntent as default } from "./parts/delivery.ts";
