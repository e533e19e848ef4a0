// The client as Node gets it. Node 20 has no WebSocket, and the long polls that stand in for one are billed.
import { WebSocket } from "ws";
import { fallback } from "./transport/socket.ts";

fallback.WebSocket = WebSocket as unknown as typeof globalThis.WebSocket;

export * from "./index.ts";
