export * from "./shared/webhook.ts";
