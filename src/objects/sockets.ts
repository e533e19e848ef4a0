export * from "./shared/sockets.ts";
