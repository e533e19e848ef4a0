export * from "./shared/alarm.ts";
