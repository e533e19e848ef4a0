export * from "./shared/polls.ts";
