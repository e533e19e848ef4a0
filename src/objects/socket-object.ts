export * from "./shared/socket-object.ts";
