// The least that a shot can cost on this platform: one insert, and one short send to each player.
import { DurableObject } from "cloudflare:workers";

export class GameRoom extends DurableObject {
  async fetch(request) {
    // Given a game's view, it adds that to every message, which shows what the size of ours costs.
    if (request.method === "PUT") {
      this.padding = await request.text();
      return new Response();
    }
    if (request.method === "POST") return new Response(this.record(await request.text()));
    this.ctx.storage.sql.exec("CREATE TABLE IF NOT EXISTS log (id INTEGER PRIMARY KEY, entry TEXT)");
    const { 0: client, 1: server } = new WebSocketPair();
    this.ctx.acceptWebSocket(server);
    server.send("{}");
    return new Response(null, { status: 101, webSocket: client });
  }

  webSocketMessage(_socket, message) {
    this.record(message);
  }

  webSocketClose(socket) {
    socket.close(1000);
  }

  record(shot) {
    this.ctx.storage.sql.exec("INSERT INTO log (entry) VALUES (?)", shot);
    const message = this.padding ? `{"shot":${shot},"game":${this.padding}}` : shot;
    for (const socket of this.ctx.getWebSockets()) socket.send(message);
    return shot;
  }
}

export default {
  fetch: (request, env) => env.GAMES.getByName(request.url.split("/")[5]).fetch(request),
};
