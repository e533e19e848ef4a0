export * from "./shared/queue.ts";
