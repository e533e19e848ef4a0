export * from "./shared/outbox.ts";
