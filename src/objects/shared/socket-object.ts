import { DurableObject } from "cloudflare:workers";
import { refuse } from "../../domain/result.ts";
import type { Env } from "../env.ts";
import { close, isOpen, refuseMessage } from "./sockets.ts";

/** A Durable Object that clients follow by socket. */
export class SocketObject extends DurableObject<Env> {
  override webSocketMessage(socket: WebSocket, _data: string | ArrayBuffer): void {
    if (isOpen(socket)) refuseMessage(socket, null, refuse("invalid_request", `This socket takes only "ping".`));
  }

  override webSocketClose(socket: WebSocket): void {
    close(socket, 1000, "Goodbye");
  }

  override webSocketError(socket: WebSocket): void {
    close(socket, 1011, "Socket error");
  }
}
