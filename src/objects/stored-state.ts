export * from "./shared/stored-state.ts";
