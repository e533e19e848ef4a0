export * from "./shared/socket-request.ts";
