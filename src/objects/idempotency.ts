export * from "./shared/idempotency.ts";
